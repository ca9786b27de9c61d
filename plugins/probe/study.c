/* Takes one role through its encounters, and puts into words what came of them. */
#include "study.h"

#include <wildkin/instruction/roles.h>
#include <wildkin/server/guests.h>

#define NOTABLE_DISTANCE 2.0

const char *line_of(const study *seen, const wk_json *place, const wk_json *told_at)
{
    return place->source == told_at->source
               ? arena_format(seen->arena, "line %u", place->line)
               : arena_format(seen->arena, "%s.json:%u", place->source->id, place->line);
}

void add_finding(study *seen, const char *code, const wk_json *place, encounter shown_by,
                 const char *format, ...)
{
    for (uint32_t i = 0; i < seen->findings.count; i++) {
        if (strcmp(WK_ITEMS(finding, seen->findings)[i].code, code) == 0) {
            return;
        }
    }
    finding *added = list_push(&seen->findings, sizeof *added);
    va_list arguments;
    va_start(arguments, format);
    *added = (finding){code, arena_vformat(seen->arena, format, arguments), seen->role_file,
                       .shown_by = shown_by};
    va_end(arguments);
    const wk_pack_file *file =
        place ? wk_pack_file_of(seen->scene->self->workspace, place->source) : NULL;
    if (file) {
        added->where =
            (wk_location){arena_string(seen->arena, file->path), place->line, place->column};
    }
}

static const char *movement_in(const account *story, encounter which)
{
    if (story->moved < 1) {
        return "stays put";
    }
    bool has_player = which != ALONE && which != IN_ELEMENT;
    if (!has_player || fabs(story->closed_in) < fmax(NOTABLE_DISTANCE, story->moved / 4)) {
        return "roams";
    }
    return story->closed_in > 0 ? "closes in" : "moves away";
}

static void summarise(study *seen, encounter which)
{
    account *story = &seen->accounts[which];
    buffer words = {0};
    buffer_add(&words, story->states.count ? movement_in(story, which) : "");
    if (story->attacks) {
        buffer_format(&words, ", attacks %u time%s for %.3g", story->attacks,
                      story->attacks == 1 ? "" : "s", story->damage);
    }
    if (story->fate) {
        buffer_format(&words, "%s%s", words.length ? ", " : "", story->fate);
    }
    for (uint32_t i = 1; i < story->states.count; i++) {
        buffer_format(&words, "%s%s%s", i == 1 ? " (" : ", ",
                      (const char *)pointer_at(&story->states, i),
                      i + 1 == story->states.count ? ")" : "");
    }
    story->summary = arena_string(seen->arena, buffer_text(&words));
    buffer_free(&words);
}

/* What a mended role would meet at the end of the encounter, and this one does not. */
static const char *expectation_for(const study *seen, const finding *found)
{
    const account *story = &seen->accounts[found->shown_by];
    if (strcmp(found->code, "never-moves") == 0) {
        return arena_format(
            seen->arena, "expect x(npc) < %.2f || x(npc) > %.2f || z(npc) < %.2f || z(npc) > %.2f",
            story->end.x - 0.5, story->end.x + 0.5, story->end.z - 0.5, story->end.z + 0.5);
    }
    if (strcmp(found->code, "never-hits") == 0) {
        return arena_format(seen->arena, "expect event_of(player, \"damaged\") > %u",
                            story->damage_events);
    }
    if (strcmp(found->code, "flees-toward") == 0) {
        return arena_format(seen->arena, "expect distance(npc, player) > %.1f", story->gap + 2);
    }
    if (strcmp(found->code, "stuck-in-state") == 0) {
        bool has_player = found->shown_by != ALONE && found->shown_by != IN_ELEMENT;
        return arena_format(seen->arena, "%sexpect within 5m state(npc) != \"%s\"",
                            has_player ? "remove player\nstep 30\n" : "", story->last_state);
    }
    return "expect alive(npc)";
}

static void begin_encounter(study *seen, stage *scene, encounter which)
{
    seen->scene = scene;
    seen->at_hand = which;
    seen->built = NULL;
    seen->nodes.count = 0;
    map_free(&seen->node_by_address);
    seen->after_player = false;
    seen->fleeing = seen->out_of_reach = seen->aiming = (spell){0};
    seen->attack_at_hand = NO_NODE;
    seen->ticks++;
    scene->self->study = seen;
}

/* The finding moves to the error that its message quotes. */
static void take_place_of_error(void *context, const wk_diagnostic *error)
{
    study *seen = context;
    finding *found = seen->findings.items;
    const char *quoted = arena_format(seen->arena, ":%u:%u: %s", error->where.line,
                                      error->where.column, error->message);
    if (strstr(found->message, quoted)) {
        found->where = error->where;
        found->where.path = arena_string(seen->arena, error->where.path);
        found->message =
            arena_format(seen->arena, "%s cannot be built: %s", seen->role, error->message);
    }
}

static bool can_be_built(study *seen)
{
    const probe_plugin *self = seen->scene->self;
    const char *problem = NULL;
    const wk_role *role =
        wk_find_role(self->instructions, wk_intern(self->plugin, seen->role), 0, &problem);
    if (!role) {
        seen->accounts[ALONE].script =
            arena_format(seen->arena, "spawn \"%s\" 0 0 0 as npc\n", seen->role);
        add_finding(seen, "cannot-spawn", NULL, ALONE, "%s", problem);
        wk_check_files(self->workspace, seen->role_file.path, take_place_of_error, seen);
    }
    return role != NULL;
}

static void play(study *seen)
{
    encounter which = seen->at_hand;
    account *story = &seen->accounts[which];
    story->played = play_encounter(seen->scene, which);
    story->script = arena_string(seen->arena, buffer_text(&seen->scene->script));
    if (!story->played && which == ALONE) {
        add_finding(seen, "cannot-spawn", NULL, ALONE, "%s is refused when it is spawned",
                    seen->role);
    }
    if (story->played) {
        summarise(seen, which);
    }
    if (story->played && which <= HIT) {
        judge_state(seen);
    }
}

void study_role(study *seen, wk_plugin *tool, wk_host *guest)
{
    /* The one that every role has comes last, since the verdict needs its instructions. */
    static const encounter order[] = {ALONE, IN_ELEMENT, AT_NIGHT, HIT, APPROACHED};
    bool going_on = true;
    for (size_t i = 0; i < WK_COUNT(order) && going_on; i++) {
        wk_guest_reset(tool, guest, tool->clock->seed);
        stage scene = {guest, wk_guest_plugin(tool, guest)->instance, seen->role, .traced = true};
        begin_encounter(seen, &scene, order[i]);
        if (order[i] != ALONE || can_be_built(seen)) {
            play(seen);
        }
        going_on = seen->accounts[ALONE].played;
        if (i + 1 == WK_COUNT(order)) {
            judge_role(seen);
        }
        scene.self->study = NULL;
        seen->scene = NULL;
        buffer_free(&scene.script);
    }
    for (uint32_t i = 0; i < seen->findings.count; i++) {
        finding *each = &WK_ITEMS(finding, seen->findings)[i];
        each->scenario = arena_format(seen->arena, "%s%s\n", seen->accounts[each->shown_by].script,
                                      expectation_for(seen, each));
    }
    list_free(&seen->nodes);
    list_free(&seen->attacks);
    map_free(&seen->node_by_address);
}

void free_study(study *seen)
{
    for (encounter which = ALONE; which < ENCOUNTERS; which++) {
        list_free(&seen->accounts[which].states);
    }
    list_free(&seen->findings);
    arena_destroy(seen->arena);
}
