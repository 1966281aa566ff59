#include "run/callback.h"

#include "base/error.h"
#include "base/host.h"

#include <string.h>

typedef struct {
    const char *name;
    void *pages; /* as on the device */
    size_t count;
    size_t size;
    bool is_output;
} loan;

/* For the length of one call. */
typedef struct {
    kiln_caller caller;
    kiln_pool pool;
    loan *loans;
    size_t loan_count;
    bool failed;
    kiln_error error;
} lender;

static bool lay_out(const kiln_operand *operand, loan *made, kiln_error *error)
{
    made->count = operand->data.count / operand->type.components;
    made->size = made->count * kiln_type_size(operand->type);
    made->is_output = operand->is_writable;
    if (operand->data.pages == operand->data.values && !kiln_type_is_padded(operand->type)) {
        made->pages = operand->data.pages;
        return true;
    }
    if ((made->pages = kiln_pages_new(made->size, error)))
        kiln_type_pad(operand->type, operand->data.values, made->count, made->pages);
    kiln_pages_free(operand->data.pages);
    return made->pages != NULL;
}

static const loan *lend(lender *self, kiln_call *call, const char *name)
{
    for (size_t i = 0; i < self->loan_count; i++)
        if (strcmp(self->loans[i].name, name) == 0)
            return &self->loans[i];
    kiln_operand operand;
    loan made = {.name = kiln_pool_string(&self->pool, name)};
    if (!kiln_call_take(call, name, &operand, &self->error))
        return NULL;
    if (operand.kind == KILN_OPERAND_UNKNOWN
            ? !kiln_refuse(&self->error, "The reference asks for “%s”, and there are only %s.",
                           kiln_format_excerpt(name).text, kiln_call_names(call))
            : operand.kind != KILN_OPERAND_NONE && !lay_out(&operand, &made, &self->error))
        return NULL;
    KILN_APPEND(&self->pool, self->loans, self->loan_count, made);
    if (!self->pool.exhausted)
        return &self->loans[self->loan_count - 1];
    kiln_pages_free(made.pages);
    (void)kiln_fail_memory(&self->error);
    return NULL;
}

void *kiln_call_argument(kiln_call *call, const char *name, size_t *count)
{
    lender *self = (lender *)call->caller;
    const loan *found = self->failed ? NULL : lend(self, call, name);
    self->failed = !found;
    if (count)
        *count = found ? found->count : 0;
    return found ? found->pages : NULL;
}

static bool refuse_python(kiln_caller *self, kiln_call *call, kiln_error *error)
{
    (void)self, (void)call;
    return kiln_refuse(error, "The library calls no Python. Lend it arrays and a reference of your "
                              "own, or use the kiln command.");
}

static bool call_back(kiln_caller *caller, kiln_call *call, kiln_error *error)
{
    const kiln_experiment *experiment = call->draft->plan->experiment;
    if (!experiment->reference.function)
        return refuse_python(caller, call, error);
    lender self = {*caller, .failed = false};
    call->caller = &self.caller;
    bool ok = experiment->reference.function(call, experiment->reference.user_data);
    call->caller = caller;
    if (self.failed && error)
        *error = self.error;
    ok = !self.failed && (ok || kiln_refuse(error, "The reference gave up."));
    for (const loan *each = self.loans; each < self.loans + self.loan_count; each++)
        if (ok && each->is_output)
            ok =
                kiln_call_give(call, each->name,
                               (kiln_parcel){.bytes = each->pages, each->size, each->pages}, error);
        else
            kiln_pages_free(each->pages);
    kiln_pool_clear(&self.pool);
    return ok;
}

kiln_caller kiln_callback_caller(void)
{
    return (kiln_caller){refuse_python, call_back};
}
