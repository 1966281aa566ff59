/* The inside of a report, shared by the files that write its parts. */
#pragma once

#include "workbench/bundle/snapshot.h"
#include "workbench/capture/summary.h"
#include "workbench/inside/costs.h"
#include "workbench/report/html.h"
#include "workbench/report/report.h"

typedef struct {
    const kiln_result *result;
    kiln_experiment *experiment;
    const kiln_snapshot *snapshot;
    guint number;
    guint listing; /* counts the different sources, from 1 */
    bool is_check;
    GString *outputs; /* markup */
    const kiln_result *profile;
} kiln_report_entry;

static inline bool kiln_entry_is_profile(const kiln_report_entry *entry)
{
    return entry->profile == entry->result;
}

/* Whether it ran on a real device, and not under Oclgrind. */
static inline bool kiln_entry_is_run(const kiln_report_entry *entry)
{
    return !entry->is_check && !kiln_entry_is_profile(entry);
}

struct kiln_report {
    GPtrArray *entries;  /* of kiln_report_entry */
    GPtrArray *results;  /* the entries', and a search's others */
    const char *kind;    /* "Tuning"; NULL without a search */
    GString *search;     /* its markup, which leads the page */
    const char *subject; /* the heading of its one entry */
    guint listings;
    guint array_plots;
};

typedef struct {
    GString *body;
    GString *contents; /* a link to each section */
    guint sections;
} kiln_page;

/* report.c */
void kiln_page_section(kiln_page *page, const char *title);
/* `header` is markup. */
bool kiln_page_save(const kiln_page *page, const char *title, const char *header, const char *path,
                    kiln_error *error);

/* timeline.c */
void kiln_write_timeline(GString *html, const kiln_capture *capture);

/* outputs.c. `report` holds the entries before this run's. */
void kiln_write_outputs(GString *html, kiln_report *report, const kiln_report_run *run,
                        const kiln_watch *watch);

/* run.c. The parts of a run that has the page to itself are sections. */
void kiln_write_verdict(GString *html, const kiln_report_entry *entry);
void kiln_write_run(kiln_page *page, const kiln_report_entry *entry, bool is_alone);
/* Nothing, unless a run has a place on it. */
void kiln_write_roofline(GString *html, const GPtrArray *results, const char *const *tags);
/* "vadd (naive)"; and then "on 0:1 NAME" where the report has several devices. */
char *kiln_run_name(const kiln_report *report, const kiln_result *result);

/* profile.c. Only an entry with costs has a profile to write. */
const kiln_costs *kiln_entry_costs(const kiln_report_entry *entry);
void kiln_write_profile(GString *html, const kiln_report_entry *entry);
/* NULL unless it has a profile of the very source that is listed. */
const kiln_costs *kiln_entry_line_costs(const kiln_report_entry *entry);

/* recipe.c: the command that repeats the run, its arguments and the guesses. */
void kiln_write_recipe(GString *html, const kiln_report_entry *entry);

/* sources.c */
void kiln_write_sources(kiln_page *page, const kiln_report *report);
/* A link to the line, and a colon; or nothing if that is not listed. */
void kiln_write_place(GString *html, const kiln_report_entry *entry, const char *path, size_t line);
void kiln_write_findings(GString *html, const kiln_report_entry *entry);
/* With paths that start from the source's folder, so that they mean the same to any reader. */
char *kiln_entry_shorten(const kiln_report_entry *entry, const char *text);
/* NULL when the source is in no file. */
char *kiln_entry_folder(const kiln_report_entry *entry);
