#include "workbench/recorder/description.hh"

#include <llvm/ADT/SetVector.h>
#include <llvm/BinaryFormat/Dwarf.h>
#include <llvm/IR/CFG.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>

using namespace llvm;

namespace
{

const size_t most_parts = 32;

kiln_scalar scalar_of(uint64_t bits, bool is_real, bool is_unsigned)
{
    if (is_real)
        return bits == 16 ? KILN_HALF : bits == 32 ? KILN_FLOAT : KILN_DOUBLE;
    const kiln_scalar whole = bits <= 8    ? KILN_CHAR
                              : bits == 16 ? KILN_SHORT
                              : bits == 32 ? KILN_INT
                                           : KILN_LONG;
    return static_cast<kiln_scalar>(whole + is_unsigned);
}

kiln_numbers numbers_of(const Type *type)
{
    const auto *vector = dyn_cast<FixedVectorType>(type);
    if (!type->isFPOrFPVectorTy() && !type->isIntOrIntVectorTy())
        return {KILN_UCHAR, 0};
    return {scalar_of(type->getScalarSizeInBits(), type->isFPOrFPVectorTy(), false),
            vector ? vector->getNumElements() : 1};
}

// Without typedefs and qualifiers. An enum is its integer.
const DIType *plain(const DIType *type)
{
    if (const auto *derived = dyn_cast_or_null<DIDerivedType>(type))
        return type->getTag() == dwarf::DW_TAG_pointer_type ? type : plain(derived->getBaseType());
    return type && type->getTag() == dwarf::DW_TAG_enumeration_type
               ? plain(cast<DICompositeType>(type)->getBaseType())
               : type;
}

const DICompositeType *as_array(const DIType *type)
{
    return type && type->getTag() == dwarf::DW_TAG_array_type ? cast<DICompositeType>(type)
                                                              : nullptr;
}

size_t last_side(const DICompositeType &array)
{
    const auto *range = cast<DISubrange>(array.getElements()[array.getElements().size() - 1]);
    const auto *count = mdconst::dyn_extract_or_null<ConstantInt>(range->getRawCountNode());
    return count ? count->getZExtValue() : 0;
}

// What an array is made of, with a vector as one element.
const DIType *element_of(const DIType *type)
{
    const DICompositeType *array = as_array(type);
    return array && !array->isVector() ? element_of(plain(array->getBaseType())) : type;
}

const Function *callee_of(const Instruction &instruction)
{
    const auto *call = dyn_cast<CallInst>(&instruction);
    return call ? dyn_cast<Function>(call->getCalledOperand()->stripPointerCasts()) : nullptr;
}

std::string unmangled(StringRef name)
{
    size_t length = 0;
    return (name.consume_front("_Z") && !name.consumeInteger(10, length) ? name.take_front(length)
                                                                         : name)
        .str();
}

int only_component(const Instruction &load)
{
    int found = -1;
    for (const User *user : load.users()) {
        const auto *extraction = dyn_cast<ExtractElementInst>(user);
        const auto *at =
            extraction ? dyn_cast<ConstantInt>(extraction->getIndexOperand()) : nullptr;
        if (!at || (found >= 0 && found != at->getSExtValue()))
            return -1;
        found = static_cast<int>(at->getSExtValue());
    }
    return found;
}

kiln_instruction_kind kind_of(const Instruction &instruction)
{
    if (isa<ReturnInst>(instruction))
        return KILN_DOES_RETURN;
    if (isa<BranchInst>(instruction) && instruction.getNumSuccessors() == 1)
        return KILN_DOES_JUMP;
    return isa<PHINode, AllocaInst, BitCastInst, TruncInst, ZExtInst, SExtInst, ExtractElementInst,
               InsertElementInst, ShuffleVectorInst>(instruction)
               ? KILN_DOES_NOTHING
               : KILN_DOES_WORK;
}

} // namespace

kiln_address_space address_space(unsigned llvm_space)
{
    static const kiln_address_space spaces[] = {KILN_IN_PRIVATE, KILN_IN_GLOBAL, KILN_IN_CONSTANT,
                                                KILN_IN_LOCAL};
    return llvm_space < std::size(spaces) ? spaces[llvm_space] : KILN_IN_PRIVATE;
}

Description::Description(const Function &kernel)
{
    SetVector<const Function *> functions;
    functions.insert(&kernel);
    std::vector<const Instruction *> all;
    for (size_t i = 0; i < functions.size(); i++) {
        for (const Instruction &instruction : llvm::instructions(functions[i])) {
            m_indices[&instruction] = static_cast<uint32_t>(all.size());
            all.push_back(&instruction);
            if (const Function *callee = callee_of(instruction))
                functions.insert(callee);
        }
    }
    for (const Instruction *instruction : all)
        m_instructions.push_back(describe(*instruction));
}

kiln_instruction Description::describe(const Instruction &instruction)
{
    kiln_instruction described{};
    described.kind = kind_of(instruction);
    described.name = instruction.getOpcodeName();
    described.file = "";
    if (const DILocation *place = instruction.getDebugLoc().get()) {
        described.file = keep(place->getFilename().str());
        described.line = place->getLine();
        described.column = place->getColumn();
        described.scope = scope(place->getScope());
    }
    described.starts_block = &instruction == &instruction.getParent()->front();
    if (described.starts_block)
        for (const BasicBlock *source : predecessors(instruction.getParent()))
            described.last_source = std::max(described.last_source, index(&source->back()));
    described.result = numbers_of(instruction.getType());
    if (instruction.getNumOperands() > 0)
        described.operand = numbers_of(instruction.getOperand(0)->getType());
    described.only_component = isa<LoadInst>(instruction) ? only_component(instruction) : -1;
    if (const auto *slot = dyn_cast<AllocaInst>(&instruction))
        described.reserves =
            slot->getModule()->getDataLayout().getTypeAllocSize(slot->getAllocatedType());
    if (callee_of(instruction))
        describe_call(instruction, described);
    return described;
}

void Description::describe_call(const Instruction &instruction, kiln_instruction &described)
{
    const Function &callee = *callee_of(instruction);
    described.kind = callee.isDeclaration() ? KILN_DOES_BUILT_IN : KILN_DOES_CALL;
    described.name = keep(unmangled(callee.getName()));
    if (const auto *copy = dyn_cast<MemIntrinsic>(&instruction))
        described.alignment = copy->getDestAlign().valueOrOne().value();
    const auto *declaration = dyn_cast<DbgDeclareInst>(&instruction);
    if (!declaration)
        return;
    const DILocalVariable &variable = *declaration->getVariable();
    Parts &parts = m_parts.emplace_back();
    flatten(variable.getType(), variable.getName().str(), 0, parts);
    const auto *slot = dyn_cast_or_null<AllocaInst>(declaration->getAddress());
    if (slot && slot->getAllocatedType()->isPointerTy() && parts.size() == 1) {
        parts[0].is_pointer = true;
        parts[0].points_into = address_space(slot->getAllocatedType()->getPointerAddressSpace());
    }
    described.kind = KILN_DOES_DECLARE;
    described.scope = scope(variable.getScope());
    described.parts = parts.data();
    described.part_count = parts.size();
    described.is_parameter = variable.isParameter();
}

void Description::flatten(const DIType *type, const std::string &name, size_t offset, Parts &parts)
{
    type = plain(type);
    const DIType *element = element_of(type);
    if (!element || element->getSizeInBits() == 0 || parts.size() >= most_parts)
        return;
    const DICompositeType *vector = as_array(element);
    const DIType *number = vector ? plain(vector->getBaseType()) : element;
    if (const auto *record = dyn_cast<DICompositeType>(number)) {
        const size_t size = record->getSizeInBits() / 8;
        for (size_t i = 0; i < std::min(type->getSizeInBits() / 8 / size, most_parts); i++)
            for (const DINode *node : record->getElements())
                if (const auto *member = dyn_cast<DIDerivedType>(node))
                    flatten(member->getBaseType(),
                            (type == element ? name : name + "[" + std::to_string(i) + "]") + "." +
                                member->getName().str(),
                            offset + i * size + member->getOffsetInBits() / 8, parts);
        return;
    }
    const auto *pointer = dyn_cast<DIDerivedType>(number);
    if (pointer && plain(pointer->getBaseType()) && plain(pointer->getBaseType())->isForwardDecl())
        return; // an image, a sampler or an event
    const auto *basic = dyn_cast<DIBasicType>(number);
    const unsigned encoding = basic ? basic->getEncoding() : 0;
    const bool is_signed =
        encoding == dwarf::DW_ATE_signed || encoding == dwarf::DW_ATE_signed_char;
    const size_t bits = number->getSizeInBits();
    kiln_variable_part part{};
    part.name = keep(name);
    part.offset = offset;
    part.numbers = {scalar_of(bits, encoding == dwarf::DW_ATE_float, !is_signed),
                    vector == type ? last_side(*vector) : type->getSizeInBits() / bits};
    part.components = element->getSizeInBits() / bits;
    if (type != element && as_array(type)->getElements().size() > 1)
        part.columns = last_side(*as_array(type));
    parts.push_back(part);
}

void Description::describe(const GlobalVariable &variable, kiln_simulated_array &array)
{
    SmallVector<DIGlobalVariableExpression *, 1> found;
    variable.getDebugInfo(found);
    if (found.empty()) // a string, or what a private array starts as
        return;
    const DIGlobalVariable &declared = *found[0]->getVariable();
    const DIType *element = element_of(plain(declared.getType()));
    Parts parts;
    flatten(declared.getType(), declared.getName().str(), 0, parts);
    if (parts.size() == 1)
        array.variable = parts[0];
    array.variable.name = keep(declared.getName().str());
    array.element_size = element ? element->getSizeInBits() / 8 : 1;
}

const kiln_lexical_scope *Description::scope(const DIScope *scope)
{
    if (!scope || !isa<DILocalScope>(scope))
        return nullptr;
    scope = cast<DILocalScope>(scope)->getNonLexicalBlockFileScope();
    const kiln_lexical_scope *parent = this->scope(scope->getScope());
    return &m_scopes.emplace(scope, kiln_lexical_scope{parent}).first->second;
}

const char *Description::keep(const std::string &text)
{
    if (m_texts.empty() || m_texts.back() != text)
        m_texts.push_back(text);
    return m_texts.back().c_str();
}
