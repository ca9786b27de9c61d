/* Asset kinds with a field of every type, and commands that show what the reader made of them. */
#include <wildkin/assets.h>
#include <wildkin/assets/expression.h>
#include <wildkin/assets/reader.h>
#include <wildkin/command.h>
#include <wildkin/maths.h>

typedef struct price {
    wk_name coin;
    double amount;
} price;

typedef struct casing {
    float width;
    wk_name colour;
} casing;

typedef struct gadget {
    bool shiny;
    int8_t teeth;
    double weight;
    wk_text title;
    int32_t mode;
    uint32_t uses;
    wk_range reach;
    wk_range hours;
    wk_range warranty;
    wk_vec3 offset;
    casing casing;
    wk_list tags;
    wk_list prices;
    double patent;
    wk_asset_ref spare;
    wk_list kit;
    wk_asset_ref alien;
    wk_list parts;
    int32_t letters;
} gadget;

static const wk_field price_fields[] = {
    WK_NAME(price, coin, "Coin", .help = "What it is paid in."),
    WK_NUMBER(price, amount, "Amount", .help = "How many."),
};
static const wk_layout price_layout = WK_LAYOUT(price, price_fields);

static const wk_field casing_fields[] = {
    WK_NUMBER(casing, width, "Width", .fallback = 2, .help = "How wide."),
    WK_NAME(casing, colour, "Colour", .fallback_text = "Grey", .help = "Its paint."),
};
static const wk_layout casing_layout = WK_LAYOUT(casing, casing_fields);

static const wk_field gadget_fields[] = {
    WK_BOOL(gadget, shiny, "Shiny", .fallback = 1, .help = "A flag."),
    WK_INT(gadget, teeth, "Teeth", .fallback = 12, .help = "A small integer."),
    WK_NUMBER(gadget, weight, "Weight", .fallback = 1.5, WK_ABOVE(0), .or_minus_one = true,
              .help = "A bounded number."),
    WK_TEXT(gadget, title, "Title", .not_empty = true, .help = "A text."),
    WK_CHOICE(gadget, mode, "Mode", .choices = "Slow|Fast", .fallback_text = "Fast",
              .help = "A choice."),
    WK_CHOICES(gadget, uses, "Uses", .choices = "Cut|Dig|Sew", .fallback_text = "Cut|Sew",
               .help = "Choices."),
    WK_RANGE(gadget, reach, "Reach", .fallback = 1, .fallback_max = 3, WK_AT_LEAST(0),
             .help = "A range."),
    WK_RANGE(gadget, hours, "Hours", .unordered = true, .help = "A range that may wrap."),
    WK_RANGE(gadget, warranty, "Warranty", .duration = true, .help = "Durations."),
    WK_VECTOR(gadget, offset, "Offset", .help = "A vector."),
    WK_RECORD(gadget, casing, "Casing", .layout = &casing_layout, .help = "A record."),
    WK_NAME(gadget, tags, "Tags", .list = true, .fallback_text = "New|Boxed", .help = "A list."),
    WK_RECORD(gadget, prices, "Prices", .list = true, .keyed = true, .layout = &price_layout,
              .help = "A keyed list."),
    WK_NUMBER(gadget, patent, "Patent", .extension = true, .help = "An extension."),
    WK_ASSET(gadget, spare, "Spare", .kind = "Gadget", .help = "An asset."),
    WK_ASSET(gadget, kit, "Kit", .kind = "Gadget", .list = true, .help = "Assets."),
    WK_ASSET(gadget, alien, "Alien", .kind = "Nobody's", .help = "An asset of an unknown kind."),
    WK_ELEMENT(gadget, parts, "Parts", .kind = "Part", .list = true, .help = "Elements."),
    WK_LINK(gadget, letters, "Letters", .kind = "letter count", .fallback_text = "four",
            .help = "A link."),
};
static const wk_layout gadget_layout = WK_LAYOUT(gadget, gadget_fields);

typedef struct spring {
    double coils;
} spring;

static const wk_field spring_fields[] = {
    WK_NUMBER(spring, coils, "Coils", .required = true, .help = "How many turns it has."),
};

static void build_spring(wk_reader *reader, void *config)
{
    const spring *read = config;
    if (read->coils == 13) {
        wk_problem(reader, WK_ERROR, wk_written(reader, "Coils"), "unlucky", "%s wants no 13",
                   wk_plugin_reading(reader)->name);
    }
}

static void count_letters(wk_reader *reader, const wk_field *field, const wk_json *value,
                          void *member)
{
    (void)reader;
    (void)field;
    *(int32_t *)member = value->string ? (int32_t)strlen(value->string) : 0;
}

static void put_gadget(wk_reply *reply, const char *key, const gadget *shown)
{
    wk_put_object(reply, key);
    for (size_t i = 0; gadget_fields[i].type < WK_TYPE_ASSET; i++) {
        const wk_field *field = &gadget_fields[i];
        wk_put_field(reply, field->name, field, (const char *)shown + field->offset);
    }
    wk_put_number(reply, "Letters", shown->letters);
    wk_put_number(reply, "Kit", shown->kit.count);
    wk_put_name(reply, "Alien", shown->alien.id);
    wk_put_name(reply, "SpareId", shown->spare.id);
    if (shown->spare.data) {
        put_gadget(reply, "Spare", shown->spare.data);
    }
    wk_put_list(reply, "Coils");
    for (uint32_t i = 0; i < shown->parts.count; i++) {
        const spring *part = WK_ITEMS(const wk_element *, shown->parts)[i]->config;
        wk_put_number(reply, NULL, part->coils);
    }
    wk_put_end(reply);
    wk_put_end(reply);
}

static wk_status show_gadget(wk_plugin *plugin, const void *id, wk_reply *reply)
{
    const gadget *found = wk_find_asset(
        wk_assets_service(plugin), wk_find_asset_kind(plugin, "Gadget"), wk_intern(plugin, id));
    if (!found) {
        return wk_fail(plugin, "missing or broken");
    }
    put_gadget(reply, "gadget", found);
    return WK_OK;
}

/* A plan has "Parameters" and a "Gadget" that computes from them, and may say how to "Modify". */
static const gadget *read_plan(wk_plugin *plugin, const wk_json *file, wk_reader *reader)
{
    gadget *made = wk_alloc(plugin, plugin->arena, sizeof *made);
    wk_reader_begin(wk_assets_service(plugin), reader, plugin->arena);
    const wk_json *modify = wk_json_member(reader, file, "Modify");
    reader->scope =
        wk_open_scope(reader, wk_json_member(reader, file, "Parameters"), NULL, &modify, 1);
    wk_read_fields(reader, &gadget_layout, wk_json_member(reader, file, "Gadget"), made);
    return reader->errors ? NULL : made;
}

static wk_verdict check_plan(wk_plugin *plugin, const wk_json *file, const char **id)
{
    (void)id;
    wk_reader reader;
    return read_plan(plugin, file, &reader) ? WK_VERDICT_OK : WK_VERDICT_BROKEN;
}

static wk_status show_plan(wk_plugin *plugin, const void *id, wk_reply *reply)
{
    wk_reader reader;
    const wk_entry *plans = wk_find_asset_kind(plugin, "Plan");
    const wk_json *file = wk_asset_file(wk_assets_service(plugin), plans, id);
    const gadget *made = read_plan(plugin, file, &reader);
    if (!made) {
        return wk_fail(plugin, "%s", reader.first_error);
    }
    put_gadget(reply, "gadget", made);
    return WK_OK;
}

static void put_value(wk_reply *reply, const char *key, wk_value value)
{
    if (value.type == WK_VALUE_NUMBER) {
        wk_put_number(reply, key, value.number);
    } else if (value.type == WK_VALUE_STRING) {
        wk_put_string(reply, key, value.string);
    } else if (value.type == WK_VALUE_BOOL) {
        wk_put_bool(reply, key, value.boolean);
    } else {
        wk_put_list(reply, key);
        for (uint32_t i = 0; i < value.count; i++) {
            put_value(reply, NULL, value.items[i]);
        }
        wk_put_end(reply);
    }
}

static wk_status evaluate(wk_plugin *plugin, const void *text, wk_reply *reply)
{
    wk_assets *assets = wk_assets_service(plugin);
    wk_expression_error error;
    const wk_expression *expression = wk_compile_expression(
        assets, plugin->arena, text, &(wk_symbols){.functions = true}, &error);
    if (!expression) {
        return wk_fail(plugin, "%s at %u: %s", error.code, error.offset, error.message);
    }
    wk_evaluation evaluation = {.random = &(wk_random){1}, .arena = plugin->arena};
    put_value(reply, "value", wk_evaluate_expression(assets, expression, &evaluation));
    return WK_OK;
}

static void measure(wk_plugin *plugin, const wk_value *arguments, wk_value *result)
{
    (void)plugin;
    double extra = arguments[1].type ? arguments[1].number : 0;
    result->number = (double)strlen(arguments[0].string) + extra;
}

enum { RUSH_TASKS = 4096, RUSH_GADGETS = 200 };

static void use_gadget(wk_plugin *plugin, uint32_t index, void *teeth)
{
    wk_assets *assets = *(wk_assets **)plugin->instance;
    const wk_entry *kind = wk_find_asset_kind(plugin, "Gadget");
    const char *id = wk_asset_id_at(assets, kind, index % RUSH_GADGETS);
    const gadget *found = wk_find_asset(assets, kind, wk_intern(plugin, id));
    __atomic_fetch_add((int *)teeth, found ? found->teeth : 0, __ATOMIC_RELAXED);
}

static wk_status rush(wk_plugin *plugin, const void *arguments, wk_reply *reply)
{
    (void)arguments;
    int teeth = 0;
    wk_parallel(plugin, RUSH_TASKS, use_gadget, &teeth);
    wk_put_number(reply, "teeth", teeth);
    return WK_OK;
}

static wk_status start(wk_plugin *plugin)
{
    *(wk_assets **)plugin->instance = wk_assets_service(plugin);
    WK_ADD_ASSET_KIND(plugin, .name = "Gadget", .help = "Has everything.", .folder = "Shop/Gadgets",
                      .config = gadget_layout, .fallback = "it does without");
    WK_ADD_ASSET_KIND(plugin, .name = "Plan", .help = "Is read by hand.", .folder = "Shop/Plans",
                      .check = check_plan);
    WK_ADD_ASSET_KIND(plugin, .name = "Alarm", .help = "Is a sensor, and in no role.",
                      .folder = "Shop/Alarms", .elements = "Sensor");
    WK_ADD_ELEMENT_KIND(plugin, .name = "Part", .help = "A part.", .noun = "part");
    WK_ADD_ENTRY(plugin, "Part", wk_element_type, .name = "Spring", .help = "It bounces.",
                 .config = WK_LAYOUT(spring, spring_fields), .build = build_spring);
    WK_ADD_LINK_TYPE(plugin, .name = "letter count", .help = "The length of a word.",
                     .value_size = sizeof(int32_t), .written_as = WK_TYPE_TEXT,
                     .read = count_letters);
    WK_ADD_FUNCTION(plugin, .name = "measure", .help = "A word's length, plus a number.",
                    .arguments = {WK_VALUE_STRING, WK_VALUE_NUMBER}, .optional = 1,
                    .result = WK_VALUE_NUMBER, .call = measure);
    WK_ADD_COMMAND(plugin, .name = "gadget", .help = "Shows one.", .raw = true, .run = show_gadget);
    WK_ADD_COMMAND(plugin, .name = "plan", .help = "Builds one.", .raw = true, .run = show_plan);
    WK_ADD_COMMAND(plugin, .name = "evaluate", .help = "Computes.", .raw = true, .run = evaluate);
    return WK_ADD_COMMAND(plugin, .name = "rush", .help = "Uses gadgets at once.", .run = rush);
}

WK_PLUGIN(.name = "gadgets", .version = "1.0.0", .needs = "assets", .start = start,
          .instance_size = sizeof(wk_assets *));
