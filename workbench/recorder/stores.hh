// Oclgrind splits the store of a float3, or of a swizzle, into one for each component. Neither the
// source nor a GPU has those.
#pragma once

namespace llvm
{
class Module;
} // namespace llvm

// Makes each such run one store again, if it covers its vector.
void rejoin_stores(llvm::Module &module);
