/* The events that the program lists and those that the headers name are the same. */
#include "harness.h"

static const char *sorted_names(const char *command)
{
    run_result run = run_shell("%s | LC_ALL=C sort", command);
    assert_int_equal(run.status, 0);
    return run.out;
}

static void every_public_event_has_a_constant_and_is_listed_with_its_fields(void **state)
{
    (void)state;
    cJSON *listing = cJSON_Parse(run_shell(PROGRAM " elements --format json").out);
    /* These are for plugins alone, and so are not listed. */
    const char *listed =
        "handover\nhinder_player\naction_effect\nattack_swung\nattack_stood_in\nnpc_detached\n";
    const cJSON *event = NULL;
    cJSON_ArrayForEach(event, json_at(listing, "events"))
    {
        listed = text_of("%s%s\n", listed, string_at(event, "name"));
        const cJSON *field = NULL;
        cJSON_ArrayForEach(field, json_at(event, "fields"))
        {
            assert_true(*string_at(field, "type") && *string_at(field, "help"));
        }
        if (strcmp(string_at(event, "name"), "interacted") == 0) {
            assert_string_equal(string_at(event, "fields.player.type"), "entity");
        }
    }
    assert_string_equal(
        sorted_names(text_of("cat %s", write_file(scratch_folder(), "listed", listed))),
        sorted_names("echo '#include <wildkin/events.h>' | cc -E -dM -I" SOURCE_DIR
                     "/sdk/include - | "
                     "sed -n 's/^#define WK_EVENT_[A-Z_]* \"\\(.*\\)\"/\\1/p'"));
    assert_contains(run_shell(PROGRAM " elements said").out, "  to: entity\n");
    cJSON_Delete(listing);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_public_event_has_a_constant_and_is_listed_with_its_fields),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
