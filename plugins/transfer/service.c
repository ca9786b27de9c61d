/* The calls of <wildkin/transfer.h>. Those that change the world run this plugin's own commands,
 * since commands are what a journal records. */
#include "ledger.h"

#include <stdio.h>
#include <stdlib.h>
#include <wildkin/server/operator.h>

enum { LONGEST_REASON = 1000 };

WK_PRINTF(2, 3) static wk_status run(wk_plugin *plugin, const char *format, ...)
{
    char *line;
    va_list arguments;
    va_start(arguments, format);
    int length = vasprintf(&line, format, arguments);
    va_end(arguments);
    if (length < 0) {
        return wk_fail(plugin, "the parcel is too large");
    }
    const char *reply;
    wk_status status = wk_run_command(plugin, line, WK_LOCAL, &reply);
    free(line);
    return status;
}

static int64_t join(wk_plugin *plugin, const char *world, int64_t first_id)
{
    bool joined = require_world_name(plugin, world) == WK_OK &&
                  run(plugin, "transfers join %s %lld", world, (long long)first_id) == WK_OK;
    return joined ? ledger_of(plugin)->next_id : 0;
}

static bool outgoing_at(wk_plugin *plugin, uint32_t index, wk_transfer *transfer)
{
    const wk_list *outbox = &ledger_of(plugin)->outbox;
    if (index < outbox->count) {
        *transfer = WK_ITEMS(outgoing, *outbox)[index].head;
    }
    return index < outbox->count;
}

static wk_status receive(wk_plugin *plugin, const char *world, int64_t id, int64_t settled,
                         const wk_shipment *shipment, wk_receipt *receipt)
{
    char place[sizeof "-1.7976931348623157e+308 " * 3] = "";
    if (shipment->placed) {
        snprintf(place, sizeof place, "%.17g %.17g %.17g ", shipment->place.x, shipment->place.y,
                 shipment->place.z);
    }
    if (require_world_name(plugin, world) != WK_OK ||
        run(plugin, "transfers receive %s %lld %lld %s%s", world, (long long)id, (long long)settled,
            place, shipment->parcel) != WK_OK) {
        return WK_FAILED;
    }
    *receipt = ((const transfer_plugin *)plugin->instance)->receipt;
    return WK_OK;
}

/* The command takes a blank reason for an arrival, which would lose the NPCs. */
static wk_status settle(wk_plugin *plugin, const char *world, int64_t id, const char *reason)
{
    if (require_world_name(plugin, world) != WK_OK) {
        return WK_FAILED;
    }
    const char *words = reason ? reason + strspn(reason, " \t\n\v\f\r") : "";
    return run(plugin, "transfers settle %s %lld %.*s", world, (long long)id, LONGEST_REASON,
               reason && !*words ? "it gave no reason" : words);
}

void add_service(wk_plugin *plugin)
{
    WK_ADD_TRANSFER_SERVICE(plugin, .help = "The outbox, for a carrier.", .join = join,
                            .outgoing_at = outgoing_at, .read = read_outgoing, .receive = receive,
                            .settle = settle);
}
