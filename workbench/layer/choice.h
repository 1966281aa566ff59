/* Counting a launch, and choosing those to save before it is known which will be typical. */
#pragma once

#include "workbench/layer/spool.h"

typedef struct {
    size_t kernel;
    size_t global[3];
    size_t local[3];
    size_t offset[3];
    bool is_empty; /* its range has a zero */
    /* What is decided: */
    size_t shape;
    size_t number;
    size_t weight; /* the launches that its time stands for; 0 when it is not to be timed */
    bool is_shot;
    kiln_shot_purpose purpose;
} kiln_launch_choice;

/* Before it is enqueued, since it may crash the program at once. */
void kiln_choice_count(kiln_launch_choice *launch);
/* The driver refused it. */
void kiln_choice_withdraw(const kiln_launch_choice *launch);
void kiln_choice_give_up(const kiln_launch_choice *launch, kiln_obstacle obstacle);
