/* Exercises the host without any NPC: accounts that pay each other on many threads. */
#include <wildkin/command.h>
#include <wildkin/maths.h>
#include <wildkin/memory.h>
#include <wildkin/tick.h>

typedef struct account {
    double balance;
    wk_entity payee;
    wk_list payers;
} account;

typedef struct payment {
    wk_entity to;
    double amount;
} payment;

typedef struct ledger_settings {
    double opening;
    bool audited;
    wk_text motto;
    wk_text book;
    wk_list branches;
} ledger_settings;

typedef struct open_arguments {
    int32_t count;
    wk_text label;
} open_arguments;

typedef struct ledger {
    ledger_settings settings;
    wk_component *accounts;
    wk_name paid;
} ledger;

static const wk_field account_fields[] = {
    WK_NUMBER(account, balance, "balance"),
    WK_ENTITY(account, payee, "payee"),
    WK_ENTITY(account, payers, "payers", .list = true),
};

static const wk_field payment_fields[] = {
    WK_ENTITY(payment, to, "to", .required = true),
    WK_NUMBER(payment, amount, "amount", .required = true, WK_ABOVE(0)),
};

static const wk_field settings_fields[] = {
    WK_NUMBER(ledger_settings, opening, "opening", .fallback = 10, WK_AT_LEAST(0)),
    WK_BOOL(ledger_settings, audited, "audited"),
    WK_TEXT(ledger_settings, motto, "motto"),
    WK_TEXT(ledger_settings, book, "book", .path = true),
    WK_NAME(ledger_settings, branches, "branch", .list = true),
};

static const wk_field open_fields[] = {
    WK_INT(open_arguments, count, "count", .required = true, WK_BETWEEN(1, 100000)),
    WK_TEXT(open_arguments, label, "as", .keyword = true),
};

static wk_status run_open(wk_plugin *plugin, const void *arguments, wk_reply *reply)
{
    const ledger *self = plugin->instance;
    const open_arguments *given = arguments;
    const char *label = wk_spelling(plugin, given->label);
    if (given->label && wk_set_label(plugin, 0, label) != WK_OK) {
        return WK_FAILED;
    }
    wk_entity first = 0;
    for (int32_t i = 0; i < given->count; i++) {
        wk_entity entity = wk_create_entity(plugin);
        first = first ? first : entity;
        *(account *)wk_attach(plugin, self->accounts, entity) =
            (account){.balance = self->settings.opening, .payee = first};
    }
    wk_put_entity(reply, "id", first);
    return given->label ? wk_set_label(plugin, first, label) : WK_OK;
}

static wk_status run_close(wk_plugin *plugin, const void *arguments, wk_reply *reply)
{
    (void)reply;
    return wk_destroy_entity(plugin, ((const payment *)arguments)->to);
}

static void pay(wk_plugin *plugin, wk_entity entity, void *row)
{
    const ledger *self = plugin->instance;
    payment paid = {((account *)row)->payee, wk_random_unit(wk_random_of(plugin, entity))};
    wk_emit(plugin, self->paid, entity, &paid, sizeof paid);
}

/* Both the sum and the list depend on the order of delivery. */
static void receive(wk_plugin *plugin, const wk_event *event)
{
    const ledger *self = plugin->instance;
    const payment *paid = event->payload;
    account *payee = wk_get(self->accounts, paid->to);
    if (!payee) {
        return;
    }
    payee->balance = payee->balance * 0.999 + paid->amount;
    if (payee->payers.count < 6) {
        *(wk_entity *)wk_list_push(plugin, &payee->payers, sizeof(wk_entity)) = event->entity;
    }
}

static wk_status start(wk_plugin *plugin)
{
    ledger *self = plugin->instance;
    wk_read_settings(plugin, "ledger", &(wk_layout)WK_LAYOUT(ledger_settings, settings_fields),
                     &self->settings);
    self->accounts =
        WK_ADD_COMPONENT(plugin, .name = "account", .state = WK_LAYOUT(account, account_fields));
    self->paid = WK_ADD_EVENT(plugin, .name = "paid", .apply = receive,
                              .config = WK_LAYOUT(payment, payment_fields));
    WK_ADD_SYSTEM(plugin, .name = "pay late", .phase = WK_PHASE_MOVE, .over = self->accounts,
                  .each = pay);
    WK_ADD_SYSTEM(plugin, .name = "pay", .phase = WK_PHASE_THINK, .over = self->accounts,
                  .each = pay);
    WK_ADD_COMMAND(plugin, .name = "account open", .run = run_open,
                   .config = WK_LAYOUT(open_arguments, open_fields));
    return WK_ADD_COMMAND(plugin, .name = "account close", .run = run_close,
                          .config = WK_LAYOUT(payment, payment_fields));
}

WK_PLUGIN(.name = "ledger", .version = "1.0.0", .instance_size = sizeof(ledger), .start = start);
