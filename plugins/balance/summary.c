/* Adds duels up, and prints the figures. */
#include "duel.h"

#include <stdio.h>
#include <stdlib.h>
#include <support/escape.h>

/* The normal quantile of a 95% interval. */
#define Z 1.959964

static int by_value(const void *first, const void *second)
{
    double a = *(const double *)first;
    double b = *(const double *)second;
    return (a > b) - (a < b);
}

static int by_name(const void *first, const void *second)
{
    return strcmp(((const ability *)first)->name, ((const ability *)second)->name);
}

static void sort(wk_list *list, size_t item_size, int (*compare)(const void *, const void *))
{
    if (list->count > 1) {
        qsort(list->items, list->count, item_size, compare);
    }
}

/* Wilson's, which holds at rates near 0 and 1 too. */
static wk_range interval_of(double rate, double count)
{
    double centre = rate + Z * Z / (2 * count);
    double spread = Z * sqrt(rate * (1 - rate) / count + Z * Z / (4 * count * count));
    double scale = 1 + Z * Z / count;
    return (wk_range){rate > 0 ? (centre - spread) / scale : 0,
                      rate < 1 ? (centre + spread) / scale : 1};
}

static void add_abilities(wk_list *sum, const wk_list *more)
{
    for (uint32_t i = 0; i < more->count; i++) {
        const ability *each = &WK_ITEMS(ability, *more)[i];
        ability *total = ability_named(sum, each->name);
        total->uses += each->uses;
        total->hits += each->hits;
        total->damage += each->damage;
        total->stood_in |= each->stood_in;
    }
}

void add_up(summary *total, const outcome *outcomes, uint32_t count)
{
    total->seeds = count;
    for (const outcome *each = outcomes; each < outcomes + count; each++) {
        total->counts[each->verdict]++;
        add_abilities(&total->sum.abilities[OURS], &each->abilities[OURS]);
        add_abilities(&total->sum.abilities[THEIRS], &each->abilities[THEIRS]);
        if (each->verdict != DRAW) {
            *(double *)list_push(&total->seconds[each->verdict], sizeof(double)) = each->seconds;
            *(double *)list_push(&total->decided, sizeof(double)) = each->seconds;
            total->health_left[each->verdict] += each->health_left;
        }
    }
    for (int side = OURS; side < SIDES; side++) {
        sort(&total->seconds[side], sizeof(double), by_value);
        sort(&total->sum.abilities[side], sizeof(ability), by_name);
        total->health_left[side] =
            total->counts[side] ? total->health_left[side] / total->counts[side] : NAN;
    }
    sort(&total->decided, sizeof(double), by_value);
    total->win_rate = (double)total->counts[WIN] / count;
    total->interval = interval_of(total->win_rate, count);
}

void free_summary(summary *total)
{
    list_free(&total->seconds[WIN]);
    list_free(&total->seconds[LOSS]);
    list_free(&total->decided);
    free_outcome(&total->sum);
}

double quantile_of(const wk_list *sorted, double share)
{
    if (sorted->count == 0) {
        return NAN;
    }
    const double *values = sorted->items;
    double place = share * (sorted->count - 1);
    double below = values[(uint32_t)floor(place)];
    return below + (values[(uint32_t)ceil(place)] - below) * (place - floor(place));
}

void describe_side(buffer *text, const matchup *who, int side)
{
    if (who->counts[side] > 1) {
        buffer_format(text, "%d ", who->counts[side]);
    }
    if (who->roles[side]) {
        append_plain(text, who->roles[side]);
        return;
    }
    buffer_add(text, who->counts[side] > 1 ? "players with " : "player with ");
    append_plain(text, who->weapon ? who->weapon : "bare hands");
    for (uint32_t i = 0; i < who->armour.count; i++) {
        buffer_add(text, ", ");
        append_plain(text, pointer_at(&who->armour, i));
    }
}

bool has_fallbacks(const summary *total)
{
    bool found = false;
    for (int side = OURS; side < SIDES; side++) {
        for (uint32_t i = 0; i < total->sum.abilities[side].count; i++) {
            found |= WK_ITEMS(ability, total->sum.abilities[side])[i].stood_in;
        }
    }
    return found;
}

#define FALLBACK_NOTE                                                                              \
    "Fallback attacks stood in for files that no loaded pack has, so these are not the real "      \
    "fight's figures. Name the pack that has them with --pack or --game."

static void add_side(buffer *text, const report *all, const summary *total, int side)
{
    buffer_add(text, "  ");
    describe_side(text, all->who, side);
    if (total->counts[side]) {
        buffer_format(text, ": kills in %.1f s (%.1f to %.1f), with %.0f%% health left",
                      quantile_of(&total->seconds[side], 0.5),
                      quantile_of(&total->seconds[side], 0.1),
                      quantile_of(&total->seconds[side], 0.9), 100 * total->health_left[side]);
    }
    buffer_add(text, total->sum.abilities[side].count ? "\n" : ": never attacks\n");
    for (uint32_t i = 0; i < total->sum.abilities[side].count; i++) {
        const ability *each = &WK_ITEMS(ability, total->sum.abilities[side])[i];
        buffer_format(text, "    %6.1f uses %4.0f%% missed %7.1f damage  ",
                      (double)each->uses / total->seeds,
                      100.0 * (each->uses - each->hits) / each->uses, each->damage / total->seeds);
        append_plain(text, each->name);
        buffer_add(text, each->stood_in ? " (fallback)\n" : "\n");
    }
}

void print_as_text(const report *all)
{
    buffer text = {0};
    bool stood_in = false;
    for (uint32_t i = 0; i < all->summaries.count; i++) {
        const summary *total = &WK_ITEMS(summary, all->summaries)[i];
        describe_side(&text, all->who, OURS);
        if (all->parameter) {
            buffer_add(&text, " with ");
            append_plain(&text, all->parameter);
            buffer_format(&text, " %s", total->value);
        }
        buffer_format(&text, " wins %.1f%% (%.1f to %.1f): %u won, %u lost, %u drawn\n",
                      100 * total->win_rate, 100 * total->interval.min, 100 * total->interval.max,
                      total->counts[WIN], total->counts[LOSS], total->counts[DRAW]);
        add_side(&text, all, total, OURS);
        add_side(&text, all, total, THEIRS);
        stood_in |= has_fallbacks(total);
    }
    printf("%sUses and damage are for one duel. Brackets hold the 95%% interval of a rate, and the "
           "middle 80%% of times.\n%s",
           buffer_text(&text), stood_in ? FALLBACK_NOTE "\n" : "");
    buffer_free(&text);
}

static void put_rounded(wk_reply *reply, const char *key, double value)
{
    wk_put_number(reply, key, round(value * 1e4) / 1e4);
}

static void put_times(wk_reply *reply, const char *key, const wk_list *sorted)
{
    wk_put_object(reply, key);
    put_rounded(reply, "median", quantile_of(sorted, 0.5));
    put_rounded(reply, "p10", quantile_of(sorted, 0.1));
    put_rounded(reply, "p90", quantile_of(sorted, 0.9));
    wk_put_end(reply);
}

static void put_abilities(wk_reply *reply, const char *key, const wk_list *abilities)
{
    wk_put_object(reply, key);
    for (uint32_t i = 0; i < abilities->count; i++) {
        const ability *each = &WK_ITEMS(ability, *abilities)[i];
        wk_put_object(reply, each->name);
        wk_put_number(reply, "uses", each->uses);
        wk_put_number(reply, "hits", each->hits);
        wk_put_number(reply, "misses", each->uses - each->hits);
        put_rounded(reply, "damage", each->damage);
        wk_put_bool(reply, "fallback", each->stood_in);
        wk_put_end(reply);
    }
    wk_put_end(reply);
}

static void put_summary(wk_reply *reply, const report *all, const summary *total)
{
    wk_put_object(reply, NULL);
    if (all->parameter) {
        wk_put_string(reply, "parameter", all->parameter);
        wk_put_json(reply, "value", total->value);
    }
    wk_put_number(reply, "seeds", total->seeds);
    wk_put_number(reply, "wins", total->counts[WIN]);
    wk_put_number(reply, "losses", total->counts[LOSS]);
    wk_put_number(reply, "draws", total->counts[DRAW]);
    wk_put_number(reply, "win_rate", total->win_rate);
    wk_put_list(reply, "interval");
    put_rounded(reply, NULL, total->interval.min);
    put_rounded(reply, NULL, total->interval.max);
    wk_put_end(reply);
    put_times(reply, "seconds", &total->decided);
    put_times(reply, "seconds_to_win", &total->seconds[WIN]);
    put_times(reply, "seconds_to_lose", &total->seconds[LOSS]);
    put_rounded(reply, "health_left", total->health_left[WIN]);
    put_abilities(reply, "abilities", &total->sum.abilities[OURS]);
    put_abilities(reply, "opponent_abilities", &total->sum.abilities[THEIRS]);
    if (has_fallbacks(total)) {
        wk_put_string(reply, "warning", FALLBACK_NOTE);
    }
    wk_put_end(reply);
}

void print_as_json(wk_plugin *plugin, const report *all)
{
    wk_reply *reply = wk_reply_create(plugin);
    wk_put_string(reply, "role", all->who->roles[OURS]);
    wk_put_string(reply, "against", all->who->roles[THEIRS] ? all->who->roles[THEIRS] : "player");
    wk_put_list(reply, "results");
    for (uint32_t i = 0; i < all->summaries.count; i++) {
        put_summary(reply, all, &WK_ITEMS(summary, all->summaries)[i]);
    }
    wk_put_end(reply);
    puts(wk_reply_text(reply));
    wk_reply_destroy(reply);
}
