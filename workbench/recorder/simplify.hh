// Making unoptimised code as a GPU's compiler would, as far as its costs depend on that.
#pragma once

namespace llvm
{
class Function;
} // namespace llvm

// Functions are inlined, short loops unrolled, variables kept in registers, and nothing is computed
// or read twice. Afterwards each block comes before those that it leads to, except for the way back
// in a loop, and a loop's blocks lie together.
void simplify(llvm::Function &kernel);
