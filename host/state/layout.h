/* Field tables themselves: checking, copying and comparing them, and reading single values. */
#ifndef HOST_LAYOUT_H
#define HOST_LAYOUT_H

#include <support/containers.h>

typedef enum layout_use { LAYOUT_OF_CONFIG, LAYOUT_OF_STATE } layout_use;

/* False, with the reason added to `problem`, for a table that does not fit its struct. */
bool layout_check(const wk_layout *layout, layout_use use, buffer *problem);

/* A deep copy that outlives the plugin, and whose `fields` may be indexed directly. */
const wk_layout *layout_copy(wk_arena *arena, const wk_layout *layout);

/* Equal for layouts whose records have the same bytes with the same meaning. */
uint64_t layout_signature(const wk_layout *layout);

/* One item of a list field, described as a field of its own at offset zero. */
wk_field item_of(const wk_field *field);

int64_t read_integer(const void *member, uint32_t size);
void write_integer(void *member, uint32_t size, int64_t value);
/* For bool, integer and number fields. Writing clamps to what the member can hold. */
double read_number(const wk_field *field, const void *member);
void write_number(const wk_field *field, void *member, double value);

/* Moves a field that is marked `tick` or `date` to another clock. Any other stays as it is. */
void shift_moment(const wk_field *field, void *member, int64_t ticks, double seconds);

bool within_bounds(const wk_field *field, double value);
bool check_bounds(const wk_field *field, double value, char *expected, size_t size);

#endif
