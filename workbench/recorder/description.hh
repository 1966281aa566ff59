// A kernel's LLVM code and debugging information, as the plain data of listener.h.
#pragma once

extern "C" {
#include "workbench/recorder/listener.h"
}

#include <deque>
#include <string>
#include <unordered_map>
#include <vector>

namespace llvm
{
class DIScope;
class DIType;
class Function;
class GlobalVariable;
class Instruction;
} // namespace llvm

kiln_address_space address_space(unsigned llvm_space);

class Description
{
  public:
    explicit Description(const llvm::Function &kernel);

    const std::vector<kiln_instruction> &instructions() const
    {
        return m_instructions;
    }

    uint32_t index(const llvm::Instruction *instruction) const
    {
        return m_indices.at(instruction);
    }

    void describe(const llvm::GlobalVariable &variable, kiln_simulated_array &array);

  private:
    using Parts = std::vector<kiln_variable_part>;

    kiln_instruction describe(const llvm::Instruction &instruction);
    void describe_call(const llvm::Instruction &instruction, kiln_instruction &described);
    void flatten(const llvm::DIType *type, const std::string &name, size_t offset, Parts &parts);
    const kiln_lexical_scope *scope(const llvm::DIScope *scope);
    const char *keep(const std::string &text);

    std::vector<kiln_instruction> m_instructions;
    std::unordered_map<const llvm::Instruction *, uint32_t> m_indices;
    std::unordered_map<const llvm::DIScope *, kiln_lexical_scope> m_scopes;
    std::deque<Parts> m_parts;
    std::deque<std::string> m_texts;
};
