/* Telling the observers what happens, and the calls that let them look closer. */
#ifndef HOST_OBSERVERS_H
#define HOST_OBSERVERS_H

#include <wildkin/server/observer.h>

void observers_before_command(wk_host *host, const char *line);
void observers_after_command(wk_host *host, const char *line, const char *refusal);
void observers_before_tick(wk_host *host);
void observers_after_tick(wk_host *host);
void observers_before_refresh(wk_host *host);
void observers_after_change(wk_host *host, wk_change why);

uint64_t observer_hash(wk_plugin *caller);
const wk_thread *observer_thread_at(wk_plugin *caller, uint32_t index);
bool observer_code_at(wk_plugin *caller, uint32_t index, wk_code *code);
void observer_each_setting(wk_plugin *caller, wk_setting_fn *visit, void *context);
void observer_set_fault_hint(wk_plugin *caller, const char *hint);

#endif
