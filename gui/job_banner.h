/* What a dialog's long job is doing, or how it ended: an icon, a headline, details and progress. */
#pragma once

#include "gui/look.h"

/* How often to show news: drawing takes the processor from the kernel that is being timed. */
#define KILN_NEWS_INTERVAL_MS 400

#define KILN_TYPE_JOB_BANNER (kiln_job_banner_get_type())
G_DECLARE_FINAL_TYPE(KilnJobBanner, kiln_job_banner, KILN, JOB_BANNER, GtkBox)

/* Hides the progress bar. `details` may be empty. */
void kiln_job_banner_say(KilnJobBanner *self, KilnLook look, const char *headline,
                         const char *details);
/* Before the first job. */
void kiln_job_banner_invite(KilnJobBanner *self, const char *headline, const char *details);
void kiln_job_banner_show_progress(KilnJobBanner *self, const char *doing, double fraction);
