#include "workbench/machine/connection.h"

#include "base/error.h"
#include "workbench/cleanup.h"
#include "workbench/machine/excuses.h"
#include "workbench/machine/proxies.h"

#include <poll.h>

enum {
    TICK_MS = 50
};

static const double default_idle_seconds = 120;

struct kiln_connection {
    kiln_address address;
    kiln_machine_options options;
    kiln_connection *login;
    guint serial;
    GThread *keeper;
    GCancellable *hang_up;
    GCancellable *down; /* the tunnel is */
    gint stage;
    /* The keeper's until it is up: */
    kiln_tunnel *tunnel;
    kiln_facts facts;
    kiln_pool pool;
    /* Under the lock: */
    GMutex lock;
    GCond changed;
    kiln_connection_state state;
    kiln_error fault;
    guint holders;
    gint64 held_at;
};

static void settle(kiln_connection *self, kiln_connection_state state, const kiln_error *fault)
{
    KILN_HOLD(&self->lock);
    self->state = state;
    self->fault = *fault;
    kiln_error_blame(&self->fault, KILN_ON, NULL);
    g_cond_broadcast(&self->changed);
}

static double idle_seconds(void)
{
    const char *text = g_getenv("KILN_IDLE_TIMEOUT");
    const double seconds = text ? g_ascii_strtod(text, NULL) : 0;
    return seconds > 0 ? seconds : default_idle_seconds;
}

static void give_back_if_idle(kiln_connection *self)
{
    g_mutex_lock(&self->lock);
    const bool is_idle = self->address.options && self->holders == 0 &&
                         !g_cancellable_is_cancelled(self->hang_up) &&
                         (double)(g_get_monotonic_time() - self->held_at) / 1e6 > idle_seconds();
    if (is_idle)
        g_cancellable_cancel(self->hang_up);
    g_mutex_unlock(&self->lock);
    if (is_idle && self->options.tell)
        self->options.tell("Gave the idle job back to Slurm. The next run asks for another.",
                           self->options.user_data);
}

static void stand_by(kiln_connection *self, kiln_child *carrier)
{
    struct pollfd ready[] = {{carrier->errors, POLLIN, 0},
                             {g_cancellable_get_fd(self->hang_up), POLLIN, 0},
                             {g_cancellable_get_fd(self->down), POLLIN, 0}};
    while (!ready[1].revents && !ready[2].revents) {
        ready[0].fd = carrier->errors;
        poll(ready, G_N_ELEMENTS(ready), self->address.options ? 10 * TICK_MS : -1);
        kiln_child_read_errors(carrier);
        give_back_if_idle(self);
    }
    g_cancellable_release_fd(self->hang_up);
    g_cancellable_release_fd(self->down);
}

static bool has_lost_login(const kiln_connection *self, kiln_error *error)
{
    return self->login && kiln_connection_is_lost(self->login, 0, error);
}

static void serve(kiln_connection *self, kiln_child *carrier, kiln_error *fault)
{
    /* The login node's silence is noticed first, and so is not taken for the job's. */
    const double patience = kiln_tunnel_patience() * (self->login ? 1.25 : 1);
    g_string_truncate(carrier->last_words, 0); /* the login's chatter */
    self->tunnel = kiln_tunnel_new(carrier->output, carrier->input, patience, NULL, self->down);
    settle(self, KILN_CONNECTION_UP, fault);
    stand_by(self, carrier);
    const kiln_tunnel_state state = kiln_tunnel_get_state(self->tunnel);
    kiln_tunnel_take_leave(self->tunnel);
    kiln_carrier_await_end(carrier);
    kiln_tunnel_stop(self->tunnel);
    if (state == KILN_TUNNEL_SILENT)
        kiln_proxies_hang_up(&self->address, carrier);
    const kiln_ending ending = kiln_child_end(carrier, false);
    if (state != KILN_TUNNEL_UP && !has_lost_login(self, fault))
        kiln_connection_explain(&self->address, true, state, ending.last_words, fault);
    g_free(ending.last_words);
}

static void *keep(void *data)
{
    kiln_connection *self = data;
    const kiln_dialling dialling = {&self->address, &self->options,
                                    self->login ? self->login->tunnel : NULL, self->hang_up,
                                    &self->stage};
    kiln_error fault;
    kiln_error_set(&fault, KILN_NO_DEVICE, "The connection to %s was closed.", self->address.name);
    kiln_child carrier;
    const bool came_up = kiln_dial(&dialling, &carrier, &self->pool, &self->facts, &fault);
    if (came_up)
        serve(self, &carrier, &fault);
    const bool has_failed =
        !came_up && !g_cancellable_is_cancelled(self->hang_up) && !has_lost_login(self, &fault);
    settle(self, has_failed ? KILN_CONNECTION_FAILED : KILN_CONNECTION_OVER, &fault);
    return NULL;
}

kiln_connection *kiln_connection_new(const kiln_address *address,
                                     const kiln_machine_options *options, kiln_connection *login)
{
    static gint made;
    kiln_connection *self = g_atomic_rc_box_new0(kiln_connection);
    *self = (kiln_connection){kiln_address_copy(address),
                              *options,
                              login ? kiln_connection_ref(login) : NULL,
                              .serial = (guint)g_atomic_int_add(&made, 1),
                              .hang_up = g_cancellable_new(),
                              .down = g_cancellable_new(),
                              .stage = KILN_STAGE_CONNECT};
    g_mutex_init(&self->lock);
    g_cond_init(&self->changed);
    self->held_at = g_get_monotonic_time();
    self->keeper = g_thread_new("connection", keep, self);
    return self;
}

kiln_connection *kiln_connection_ref(kiln_connection *connection)
{
    return g_atomic_rc_box_acquire(connection);
}

static void clear(void *data)
{
    kiln_connection *self = data;
    g_cancellable_cancel(self->hang_up);
    g_thread_join(self->keeper);
    g_clear_pointer(&self->tunnel, kiln_tunnel_free);
    g_clear_pointer(&self->login, kiln_connection_unref);
    g_object_unref(self->hang_up);
    g_object_unref(self->down);
    kiln_address_clear(&self->address);
    kiln_pool_clear(&self->pool);
    g_cond_clear(&self->changed);
    g_mutex_clear(&self->lock);
}

void kiln_connection_unref(kiln_connection *connection)
{
    g_atomic_rc_box_release_full(connection, clear);
}

void kiln_connection_hang_up(kiln_connection *connection)
{
    g_cancellable_cancel(connection->hang_up);
}

void kiln_connection_hold(kiln_connection *self, bool holds)
{
    KILN_HOLD(&self->lock);
    self->holders = holds ? self->holders + 1 : self->holders - 1;
    self->held_at = g_get_monotonic_time();
    if (self->holders == 0 && self->state == KILN_CONNECTION_DIALLING)
        g_cancellable_cancel(self->hang_up);
}

/* Gives the state once it is no longer `present`, or at the deadline. */
static kiln_connection_state await_change(kiln_connection *self, kiln_connection_state present,
                                          int within_ms, kiln_error *error)
{
    const gint64 deadline = g_get_monotonic_time() + (gint64)within_ms * 1000;
    KILN_HOLD(&self->lock);
    while (self->state == present && g_cond_wait_until(&self->changed, &self->lock, deadline))
        continue;
    if (error && self->state > KILN_CONNECTION_UP)
        *error = self->fault;
    return self->state;
}

bool kiln_connection_await(kiln_connection *self, const kiln_watch *watch, kiln_error *error)
{
    kiln_connection_hold(self, true);
    kiln_connection_state state = await_change(self, KILN_CONNECTION_DIALLING, 0, error);
    while (state == KILN_CONNECTION_DIALLING && !g_cancellable_is_cancelled(watch->cancellable)) {
        kiln_watch_report(watch, (kiln_stage)g_atomic_int_get(&self->stage), 0);
        state = await_change(self, KILN_CONNECTION_DIALLING, TICK_MS, error);
    }
    kiln_connection_hold(self, false);
    if (state == KILN_CONNECTION_DIALLING)
        kiln_error_set(error, KILN_CANCELLED, "The wait for %s was stopped.", self->address.name);
    return state == KILN_CONNECTION_UP;
}

kiln_connection_state kiln_connection_get_state(kiln_connection *self)
{
    KILN_HOLD(&self->lock);
    const bool is_ending =
        g_cancellable_is_cancelled(self->hang_up) || g_cancellable_is_cancelled(self->down);
    return is_ending ? KILN_CONNECTION_OVER : self->state;
}

bool kiln_connection_is_lost(kiln_connection *self, int within_ms, kiln_error *error)
{
    /* Once the tunnel is down, the keeper needs a moment more to learn why. */
    await_change(self, KILN_CONNECTION_UP, within_ms, NULL);
    return kiln_connection_get_state(self) != KILN_CONNECTION_UP &&
           await_change(self, KILN_CONNECTION_UP, G_MAXINT, error) != KILN_CONNECTION_UP;
}

kiln_tunnel *kiln_connection_tunnel(const kiln_connection *connection)
{
    return connection->tunnel;
}

const kiln_facts *kiln_connection_facts(const kiln_connection *connection)
{
    return &connection->facts;
}

const char *kiln_connection_name(const kiln_connection *connection)
{
    return connection->address.name;
}

guint kiln_connection_serial(const kiln_connection *connection)
{
    return connection->serial;
}
