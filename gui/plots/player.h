/* Chooses a launch of an iterated run: by number, by steps, or by playing.
 *
 * Signal: "moved". */
#pragma once

#include "gui/plots/array_feed.h"

#include <adwaita.h>

#define KILN_TYPE_PLAYER (kiln_player_get_type())
G_DECLARE_FINAL_TYPE(KilnPlayer, kiln_player, KILN, PLAYER, AdwBin)

/* Playing waits for this feed, so that it skips no frame. */
void kiln_player_attach(KilnPlayer *self, KilnArrayFeed *feed);

/* Pauses at the last of a run's launches, with no signal. */
void kiln_player_reset(KilnPlayer *self, size_t launches);
void kiln_player_pause(KilnPlayer *self);
void kiln_player_toggle(KilnPlayer *self);
void kiln_player_step(KilnPlayer *self, int by);

size_t kiln_player_get_launch(KilnPlayer *self);
/* Whether it rests where the run ended. */
bool kiln_player_is_at_end(KilnPlayer *self);
