/* Two builds of one mod. The second has more of every kind of field than the first. */
#include <wildkin/command.h>
#include <wildkin/server/snapshot.h>

typedef struct treasure {
    wk_name kind;
    int32_t count;
    int32_t polish;
} treasure;

typedef struct door {
    bool open;
    double width;
} door;

typedef struct vault {
    int32_t gold;
    int32_t metal;
    uint32_t traps;
#if BUILD == 2
    int64_t debt;
#else
    int8_t debt;
#endif
    int32_t guards;
    door door;
    wk_list treasures;
    wk_list ledger;
    wk_list plan;
    wk_text motto;
    wk_entity heir;
    wk_vec3 hiding_place;
    int64_t sealed_at;
} vault;

typedef struct shelf {
    double length;
} shelf;

typedef struct vault_settings {
    int32_t depth;
    wk_list seams;
    int32_t fee;
} vault_settings;

typedef struct vaults {
    vault_settings settings;
    wk_component *rows;
    wk_component *shelves;
} vaults;

typedef struct target {
    wk_entity who;
} target;

static const wk_field treasure_fields[] = {
    WK_NAME(treasure, kind, "kind"),
    WK_INT(treasure, count, "count"),
#if BUILD == 2
    WK_INT(treasure, polish, "polish", .fallback = 1),
#endif
};

static const wk_field door_fields[] = {
    WK_BOOL(door, open, "open"),
#if BUILD == 2
    WK_NUMBER(door, width, "width"),
#endif
};

static const wk_layout treasure_layout = WK_LAYOUT(treasure, treasure_fields);
static const wk_layout door_layout = WK_LAYOUT(door, door_fields);

static const wk_field vault_fields[] = {
    WK_INT(vault, gold, "gold"),
    WK_INT(vault, debt, "debt"),
    WK_RECORD(vault, door, "door", .layout = &door_layout),
    WK_RECORD(vault, treasures, "treasures", .layout = &treasure_layout, .list = true),
#if BUILD == 2
    WK_CHOICE(vault, metal, "metal", .choices = "Tin|Iron|Mithril"),
    WK_CHOICES(vault, traps, "traps", .choices = "Pit|Darts|Gas"),
    WK_INT(vault, guards, "guards"),
    WK_RECORD(vault, ledger, "ledger", .layout = &treasure_layout, .list = true),
    WK_BYTES(vault, plan, "plan", .list = true),
    WK_TEXT(vault, motto, "motto"),
    WK_ENTITY(vault, heir, "heir"),
    WK_VECTOR(vault, hiding_place, "hiding_place"),
    WK_INT(vault, sealed_at, "sealed_at", .tick = true),
#else
    WK_CHOICE(vault, metal, "metal", .choices = "Tin|Iron"),
    WK_CHOICES(vault, traps, "traps", .choices = "Pit|Darts"),
    WK_INT(vault, guards, "guards", WK_AT_MOST(3)),
#endif
};

static const wk_field shelf_fields[] = {WK_NUMBER(shelf, length, "length")};

static const wk_field settings_fields[] = {
    WK_INT(vault_settings, fee, "fee"),
#if BUILD == 2
    WK_INT(vault_settings, depth, "depth", .fallback = 1, .defines_world = true),
#endif
    WK_NAME(vault_settings, seams, "seam", .list = true, .defines_world = true),
};

static const wk_field target_fields[] = {WK_ENTITY(target, who, "who", .required = true)};

/* The second build has in centimetres what the first has in metres. */
static void to_centimetres(void *record, const wk_layout *old_layout, const void *old_record)
{
    (void)old_record;
    ((shelf *)record)->length *= BUILD == 2 && old_layout->version < 2 ? 100 : 1;
}

static void add_treasure(wk_plugin *plugin, wk_list *list, const char *kind, int32_t polish)
{
    *(treasure *)wk_list_push(plugin, list, sizeof(treasure)) =
        (treasure){wk_intern(plugin, kind), 1, polish};
}

static wk_status build(wk_plugin *plugin, const void *arguments, wk_reply *reply)
{
    (void)arguments;
    (void)reply;
    const vaults *self = plugin->instance;
    wk_entity entity = wk_create_entity(plugin);
    ((shelf *)wk_attach(plugin, self->shelves, entity))->length = 250;
    vault *made = wk_attach(plugin, self->rows, entity);
    *made = (vault){77,
                    2,
                    5,
                    100,
                    9,
                    {true, 1.5},
                    .motto = wk_intern_text(plugin, "Keep Out"),
                    .heir = entity,
                    .hiding_place = {1, 2, 3},
                    .sealed_at = 40};
    made->debt += BUILD == 2 ? INT64_C(1) << 40 : 0;
    add_treasure(plugin, &made->treasures, "Cup", 11);
    add_treasure(plugin, &made->treasures, "Ring", 12);
    add_treasure(plugin, &made->treasures, "Ring", 13);
    add_treasure(plugin, &made->treasures, "Crown", 14);
    add_treasure(plugin, &made->ledger, "Loan", 15);
    *(char *)wk_list_push(plugin, &made->plan, 1) = 'x';
    return wk_set_label(plugin, entity, "vault");
}

/* Takes the cup, doubles the crown, leaves a spoon, and changes the metal and the traps. */
static wk_status rob(wk_plugin *plugin, const void *arguments, wk_reply *reply)
{
    (void)reply;
    vault *robbed = wk_get(((vaults *)plugin->instance)->rows, ((const target *)arguments)->who);
    robbed->gold = 0;
    robbed->metal = 1;
    robbed->traps = 2;
    wk_list_remove(&robbed->treasures, sizeof(treasure), 0);
    WK_ITEMS(treasure, robbed->treasures)[2].count = 2;
    add_treasure(plugin, &robbed->treasures, "Spoon", 0);
    return WK_OK;
}

static wk_status rebuild(wk_plugin *plugin, const void *arguments, wk_reply *reply)
{
    (void)reply;
    const vaults *self = plugin->instance;
    wk_entity entity = ((const target *)arguments)->who;
    wk_detach(plugin, self->rows, entity);
    wk_attach(plugin, self->rows, entity);
    return WK_OK;
}

static wk_status show_settings(wk_plugin *plugin, const void *arguments, wk_reply *reply)
{
    (void)arguments;
    const vaults *self = plugin->instance;
    for (size_t i = 0; i < WK_COUNT(settings_fields); i++) {
        const wk_field *field = &settings_fields[i];
        wk_put_field(reply, field->name, field, (const char *)&self->settings + field->offset);
    }
    return WK_OK;
}

/* Sends it through a parcel, to where the clock shows 1,000 ticks more. */
static wk_status pack(wk_plugin *plugin, const void *arguments, wk_reply *reply)
{
    (void)reply;
    wk_entity entity = ((const target *)arguments)->who;
    wk_list bytes = {0};
    wk_list arrived = {0};
    wk_parcel_pack(plugin, &(wk_list){&entity, 1, 1}, 0, &bytes);
    wk_destroy_entity(plugin, entity);
    wk_step(plugin, 1000);
    wk_status status =
        wk_parcel_unpack(plugin, &(wk_parcel){bytes.items, bytes.count, 0, NULL}, &arrived);
    wk_list_free(plugin, &bytes);
    wk_list_free(plugin, &arrived);
    return status;
}

static wk_status fill(wk_plugin *plugin, const void *arguments, wk_reply *reply)
{
    (void)reply;
    const vaults *self = plugin->instance;
    vault *own = wk_attach(plugin, self->rows, ((const target *)arguments)->who);
    own->motto = wk_intern_text(plugin, "Far From Home");
    own->heir = ((const target *)arguments)->who;
    own->sealed_at = 40;
    return WK_OK;
}

static wk_status start(wk_plugin *plugin)
{
    vaults *self = plugin->instance;
    const wk_layout who = WK_LAYOUT(target, target_fields);
    wk_read_settings(plugin, "vault", &(wk_layout)WK_LAYOUT(vault_settings, settings_fields),
                     &self->settings);
    self->rows = WK_ADD_COMPONENT(plugin, .name = "vault", .state = WK_LAYOUT(vault, vault_fields));
    self->shelves =
        WK_ADD_COMPONENT(plugin, .name = "shelf",
                         .state = WK_MIGRATING_LAYOUT(shelf, shelf_fields, BUILD, to_centimetres));
    WK_ADD_COMMAND(plugin, .name = "vault build", .run = build);
    WK_ADD_COMMAND(plugin, .name = "vault rob", .run = rob, .config = who);
    WK_ADD_COMMAND(plugin, .name = "vault rebuild", .run = rebuild, .config = who);
    WK_ADD_COMMAND(plugin, .name = "vault pack", .run = pack, .config = who);
    WK_ADD_COMMAND(plugin, .name = "vault fill", .run = fill, .config = who);
    return WK_ADD_COMMAND(plugin, .name = "vault settings", .run = show_settings);
}

WK_PLUGIN(.name = "vault", .version = BUILD == 2 ? "2.0.0" : "1.0.0",
          .instance_size = sizeof(vaults), .start = start);
