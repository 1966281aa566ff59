#include "workbench/recorder/stores.hh"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Module.h>

#include <map>

using namespace llvm;

namespace
{

// The operands of the address of a vector, and the stores to its components so far.
struct Run {
    SmallVector<Value *> address;
    std::map<uint64_t, StoreInst *> stores;
};

// A float3 is stored through a pointer to a float4.
size_t components_of(const FixedVectorType &vector, const Value &pointer)
{
    const auto *cast = dyn_cast<BitCastOperator>(&pointer);
    const auto *before =
        cast ? dyn_cast<FixedVectorType>(cast->getSrcTy()->getPointerElementType()) : nullptr;
    return before && before->getNumElements() == 3 && vector.getNumElements() == 4
               ? 3
               : vector.getNumElements();
}

void replace(const Run &run, StoreInst &last, FixedVectorType &vector)
{
    IRBuilder<> builder(&last);
    Value *whole = Constant::getNullValue(&vector);
    for (const auto &[component, store] : run.stores)
        whole = builder.CreateInsertElement(whole, store->getValueOperand(), component);
    Type *source = cast<GetElementPtrInst>(last.getPointerOperand())->getSourceElementType();
    builder.CreateStore(
        whole, builder.CreateGEP(source, run.address[0], makeArrayRef(run.address).drop_front()));
    for (const auto &[component, store] : run.stores)
        store->eraseFromParent();
}

// False when the run is over.
bool extend(Run &run, StoreInst &store)
{
    const auto *place = dyn_cast<GetElementPtrInst>(store.getPointerOperand());
    if (!place || place->getNumIndices() < 2 || place->getAddressSpace() == 0)
        return false;
    SmallVector<Value *> address(place->operands());
    const auto *component = dyn_cast<ConstantInt>(address.pop_back_val());
    auto *vector = dyn_cast_or_null<FixedVectorType>(GetElementPtrInst::getIndexedType(
        place->getSourceElementType(), makeArrayRef(address).drop_front()));
    if (!component || !vector)
        return false;
    if (address != run.address)
        run = {address, {}};
    const size_t components = components_of(*vector, *address[0]);
    if (component->getZExtValue() >= components ||
        !run.stores.emplace(component->getZExtValue(), &store).second)
        return false;
    if (run.stores.size() < components)
        return true;
    replace(run, store, *vector);
    return false;
}

void rejoin_in(BasicBlock &block)
{
    Run run;
    for (Instruction &instruction : make_early_inc_range(block)) {
        auto *store = dyn_cast<StoreInst>(&instruction);
        if (store ? !extend(run, *store) : instruction.mayReadOrWriteMemory())
            run = {};
    }
}

} // namespace

void rejoin_stores(Module &module)
{
    for (Function &function : module)
        for (BasicBlock &block : function)
            rejoin_in(block);
}
