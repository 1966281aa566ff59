#include "workbench/recorder/meter.hh"

#include "workbench/recorder/meter.h"

#include <oclgrind/Memory.h>

#include <algorithm>
#include <utility>

extern "C" {
__attribute__((visibility("default"))) kiln_meter kiln_recorder_meter;
}

using namespace oclgrind;

namespace
{

class Meter : public Plugin
{
  public:
    using Plugin::Plugin;

    bool isThreadSafe() const override
    {
        return false;
    }

    void kernelBegin(const KernelInvocation * /*invocation*/) override
    {
        m_before_group = m_in_group = 0;
    }

    void workGroupBegin(const WorkGroup * /*group*/) override
    {
        m_before_group += m_in_group;
        m_in_group = 0;
    }

    using Plugin::memoryLoad;
    void memoryLoad(const Memory *memory, const WorkItem * /*item*/, size_t address,
                    size_t size) override
    {
        m_has_strayed |= !memory->isAddressValid(address, size);
    }

    void instructionExecuted(const WorkItem * /*item*/, const llvm::Instruction * /*instruction*/,
                             const TypedValue &result) override
    {
        // A stray read would give whatever the heap held, and a mark must not depend on that.
        if (std::exchange(m_has_strayed, false))
            std::fill_n(result.data, result.size * result.num, 0);
        kiln_recorder_meter.instructions++;
        const bool is_endless = ++m_in_group >= KILN_MOST_METERED;
        if (!is_endless && m_before_group < KILN_MOST_METERED)
            return;
        kiln_recorder_meter.is_cut = true;
        kiln_recorder_meter.is_endless |= is_endless;
        throw FatalError("It ran too many instructions.", __FILE__, __LINE__);
    }

  private:
    size_t m_before_group = 0, m_in_group = 0;
    bool m_has_strayed = false;
};

} // namespace

Plugin *new_meter(const Context *context)
{
    return new Meter(context);
}
