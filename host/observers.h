/* Telling the observers what happens, and the service that lets them look closer. */
#ifndef HOST_OBSERVERS_H
#define HOST_OBSERVERS_H

#include <wildkin/observer.h>

void observers_before_command(wk_host *host, const char *line);
void observers_before_tick(wk_host *host);
void observers_after_tick(wk_host *host);
void observers_after_change(wk_host *host, wk_change why);

extern const wk_host_service host_service;

#endif
