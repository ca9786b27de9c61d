/* A mod with data of its own: a component, a system that changes it, an ini section and a command.
 *
 *     [hunger]
 *     seconds = 60
 */
#include <wildkin/npc.h>

typedef struct hunger_settings {
    double seconds;
} hunger_settings;

static const wk_field settings_fields[] = {
    WK_NUMBER(hunger_settings, seconds, "seconds", .fallback = 5, WK_ABOVE(0),
              .help = "How long a meal lasts."),
};

/* The host keeps, hashes and saves this, and `get` shows it. */
typedef struct stomach {
    double fullness;
} stomach;

static const wk_field stomach_fields[] = {
    WK_NUMBER(stomach, fullness, "fullness", .fallback = 1, .help = "From 0, empty, to 1."),
};

/* Handles and settings: made afresh by each start. */
typedef struct hunger {
    hunger_settings settings;
    wk_component *stomachs;
} hunger;

static void give_stomach(wk_plugin *plugin, const wk_event *spawned)
{
    hunger *self = plugin->instance;
    wk_attach(plugin, self->stomachs, spawned->entity);
}

static void digest(wk_plugin *plugin, wk_entity entity, void *row)
{
    (void)entity;
    const hunger *self = plugin->instance;
    stomach *own = row;
    own->fullness = fmax(0, own->fullness - WK_TICK_SECONDS / self->settings.seconds);
}

static bool is_hungry(wk_npc *npc, const void *config, void *state, wk_info *found)
{
    (void)config;
    (void)state;
    (void)found;
    const hunger *self = wk_instance_of(npc);
    const stomach *own = wk_get(self->stomachs, npc->id);
    return own && own->fullness == 0;
}

typedef struct feed_arguments {
    wk_entity who;
} feed_arguments;

static const wk_field feed_fields[] = {
    WK_ENTITY(feed_arguments, who, "who", .required = true, .help = "The NPC to feed."),
};

static wk_status feed(wk_plugin *plugin, const void *arguments, wk_reply *reply)
{
    const hunger *self = plugin->instance;
    stomach *own = wk_get(self->stomachs, ((const feed_arguments *)arguments)->who);
    if (!own) {
        return wk_fail(plugin, "only NPCs spawned since hunger was loaded can be fed");
    }
    wk_put_number(reply, "eaten", 1 - own->fullness);
    own->fullness = 1;
    return WK_OK;
}

static wk_status start(wk_plugin *plugin)
{
    static const wk_layout settings = WK_LAYOUT(hunger_settings, settings_fields);
    hunger *self = plugin->instance;
    self->stomachs = WK_ADD_COMPONENT(plugin, .name = "stomach", .help = "How well fed it is.",
                                      .state = WK_LAYOUT(stomach, stomach_fields));
    WK_ADD_LISTENER(plugin, WK_EVENT_SPAWNED, give_stomach);
    WK_ADD_SYSTEM(plugin, .name = "digest", .help = "Empties every stomach a little.",
                  .phase = WK_PHASE_THINK, .over = self->stomachs, .each = digest);
    WK_ADD_SENSOR(plugin, .name = "Hungry", .help = "Matches while the NPC's stomach is empty.",
                  .extension = true, .matches = is_hungry);
    WK_ADD_COMMAND(plugin, .name = "feed", .help = "Fills an NPC's stomach.",
                   .config = WK_LAYOUT(feed_arguments, feed_fields), .run = feed);
    return wk_read_settings(plugin, "hunger", &settings, &self->settings);
}

WK_PLUGIN(.name = "hunger", .version = "1.0.0", .needs = "npc", .instance_size = sizeof(hunger),
          .start = start);
