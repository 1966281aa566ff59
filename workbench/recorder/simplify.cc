#include "workbench/recorder/simplify.hh"

#include <llvm-c/Support.h>
#include <llvm-c/Transforms/PassBuilder.h>
#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Local.h>

#include <mutex>

using namespace llvm;

namespace
{

// Oclgrind cannot run all that the whole optimiser makes, and that would lose lines and branches.
const char passes[] = "function(mem2reg,repeat<3>(sccp,early-cse,loop(loop-unroll-full),sroa),"
                      "early-cse<memssa>,adce)";

// LLVM's own bound is for a processor's small caches.
void unroll_generously()
{
    static const char *const words[] = {"kiln", "-unroll-threshold=2000",
                                        "-unroll-full-max-count=64"};
    static std::once_flag once;
    std::call_once(once, LLVMParseCommandLineOptions, std::size(words), words, "");
}

void drop_hints(Function &function)
{
    for (Instruction &instruction : make_early_inc_range(instructions(function)))
        if (isa<DbgInfoIntrinsic, NoAliasScopeDeclInst>(instruction) ||
            instruction.isLifetimeStartOrEnd())
            instruction.eraseFromParent();
}

// Unrolling leaves chains of blocks that only jump to the next.
void join_blocks(Function &function)
{
    removeUnreachableBlocks(function);
    for (BasicBlock &block : make_early_inc_range(function))
        MergeBlockIntoPredecessor(&block);
}

void gather(const LoopInfo &loops, const Loop *within, ArrayRef<BasicBlock *> blocks,
            std::vector<BasicBlock *> &order)
{
    for (BasicBlock *block : blocks) {
        const Loop *loop = loops.getLoopFor(block);
        if (loop == within)
            order.push_back(block);
        else if (loop && loop->getParentLoop() == within && loop->getHeader() == block)
            gather(loops, loop, blocks, order);
    }
}

void order_blocks(Function &function)
{
    const ReversePostOrderTraversal<Function *> walk(&function);
    std::vector<BasicBlock *> order;
    gather(LoopInfo(DominatorTree(function)), nullptr,
           std::vector<BasicBlock *>(walk.begin(), walk.end()), order);
    for (size_t i = 1; i < order.size(); i++)
        order[i]->moveAfter(order[i - 1]);
}

void run(const char *pipeline, Module &module)
{
    LLVMPassBuilderOptionsRef options = LLVMCreatePassBuilderOptions();
    LLVMConsumeError(LLVMRunPasses(wrap(&module), pipeline, nullptr, options));
    LLVMDisposePassBuilderOptions(options);
}

} // namespace

void simplify(Function &kernel)
{
    for (Function &function : *kernel.getParent()) {
        if (function.isDeclaration())
            continue;
        function.removeFnAttr(Attribute::NoInline);
        function.addFnAttr(Attribute::AlwaysInline);
        function.addFnAttr(Attribute::OptimizeNone); // so that the passes take no time over it
    }
    run("always-inline", *kernel.getParent());
    kernel.removeFnAttr(Attribute::OptimizeNone);
    drop_hints(kernel);
    unroll_generously();
    run(passes, *kernel.getParent());
    join_blocks(kernel);
    order_blocks(kernel);
}
