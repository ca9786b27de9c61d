/* The action SetStat and the filter Stat. */
#include "../core.h"

typedef struct stat_setting {
    wk_asset_ref stat;
    double value;
    bool add;
} stat_setting;

static const wk_field setting_fields[] = {
    WK_STAT(stat_setting, stat, "Stat", .required = true, .help = "The stat to change."),
    WK_NUMBER(stat_setting, value, "Value", .required = true,
              .help = "Its new value, kept within its bounds."),
    WK_BOOL(stat_setting, add, "Add", .help = "Adds Value instead."),
};

static wk_progress change_stat(wk_npc *npc, const void *config, void *state, const wk_info *info)
{
    (void)state;
    const stat_setting *setting = config;
    stat_change *change =
        wk_list_push(wk_plugin_of(npc), &life_of(npc)->stat_changes, sizeof *change);
    *change = (stat_change){setting->stat.id, setting->add, setting->value};
    wk_apply_later(npc, info);
    return WK_DONE;
}

static void publish_stat(wk_npc *npc, const void *config, const wk_info *info)
{
    (void)info;
    const stat_setting *setting = config;
    double base = setting->add ? wk_stat_of(npc->npcs, npc->id, setting->stat.id).value : 0;
    life_of(npc)->stat_changes.count = 0;
    wk_set_stat(npc->npcs, npc->id, setting->stat.id, base + setting->value);
}

#define STAT_PARTS "Min|Max|Value"
typedef enum stat_part { STAT_MIN, STAT_MAX, STAT_VALUE } stat_part;

typedef struct stat_test {
    wk_asset_ref stat;
    stat_part part;
    wk_asset_ref whole;
    stat_part whole_part;
    wk_range range;
} stat_test;

static const wk_field test_fields[] = {
    WK_STAT(stat_test, stat, "Stat", .required = true, .help = "The stat to measure."),
    WK_CHOICE(stat_test, part, "StatTarget", .choices = STAT_PARTS, .required = true,
              .help = "Which of its numbers to take."),
    WK_STAT(stat_test, whole, "RelativeTo", .required = true, .help = "The stat to divide it by."),
    WK_CHOICE(stat_test, whole_part, "RelativeToTarget", .choices = STAT_PARTS, .required = true,
              .help = "Which of that one's numbers to take."),
    WK_RANGE(stat_test, range, "ValueRange", .required = true, WK_AT_LEAST(0),
             .help = "The ratios that pass."),
};

static double read_part(const wk_npc *npc, wk_entity entity, wk_name name, stat_part part)
{
    wk_stat stat = stat_seen_by(npc, entity, name);
    const double parts[] = {stat.min, stat.max, stat.value};
    return parts[part];
}

static bool stat_passes(wk_npc *npc, const void *config, void *state, wk_entity candidate)
{
    (void)state;
    const stat_test *test = config;
    double value = read_part(npc, candidate, test->stat.id, test->part);
    double whole = read_part(npc, candidate, test->whole.id, test->whole_part);
    WK_FOUND(npc, "%s is %g of %g", wk_spelling(wk_plugin_of(npc), test->stat.id), value, whole);
    WK_WANTED(npc, "a ratio of %g to %g", test->range.min, test->range.max);
    return whole != 0 && wk_in_range(value / whole, test->range);
}

void add_stat_elements(wk_plugin *plugin)
{
    WK_ADD_ACTION(plugin, .name = "SetStat", .help = "Changes one of the NPC's stats.",
                  .config = WK_LAYOUT(stat_setting, setting_fields), .run = change_stat,
                  .apply = publish_stat);
    WK_ADD_FILTER(plugin, .name = "Stat",
                  .help = "Passes entities by the ratio of two numbers of their stats.",
                  .config = WK_LAYOUT(stat_test, test_fields), .passes = stat_passes);
}
