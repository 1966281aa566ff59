/* Writing in the ledger. */
#pragma once

#include "workbench/layer/ledger.h"

#define KILN_NO_KERNEL SIZE_MAX

/* NULL once Kiln has gone, or where it cannot be reached. Nothing is then noted. */
kiln_ledger *kiln_books(void);
/* NULL likewise. Never call the driver while it is locked. */
kiln_ledger *kiln_books_lock(void);
void kiln_books_unlock(void);

uint64_t kiln_now(void);
/* As good as random, and the same in every run. */
uint64_t kiln_scramble(uint64_t number);

/* Each notes a failure, and passes the code on: the last through a pointer that may be NULL. */
int kiln_books_check(const char *call, int code);
int kiln_books_check_kernel(const char *call, size_t kernel, int code);
void kiln_books_return(const char *call, int code, int *returned);

/* Its place in the table, or KILN_NO_KERNEL. */
size_t kiln_books_kernel(const char *name, size_t program);
/* For what has ended. `shape` is a launch's. `weight` is 0 when it has no time: see choice.h. */
void kiln_books_span(kiln_ledger_span span, size_t shape, size_t weight);

/* Waits until Kiln has read the spool. False when it did not. */
bool kiln_books_ask(void);
