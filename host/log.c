/* The log, and the reason why the work at hand has failed. */
#include "core.h"

#include <stdio.h>

enum { LONGEST_LOG_LINE = 2048 };

void host_vlog(wk_host *host, wk_level level, const char *source, const char *format,
               va_list arguments)
{
    pthread_mutex_lock(&host->log_lock);
    bool wanted = host->log && level >= host->logging.level;
    pthread_mutex_unlock(&host->log_lock);
    if (!wanted) {
        return;
    }
    /* Outside the lock, since a mod's bad argument may fault here. */
    char message[LONGEST_LOG_LINE];
    vsnprintf(message, sizeof message, format, arguments);
    pthread_mutex_lock(&host->log_lock);
    host->log(host->log_context, level, source, message);
    pthread_mutex_unlock(&host->log_lock);
}

void host_log(wk_host *host, wk_level level, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    host_vlog(host, level, "host", format, arguments);
    va_end(arguments);
}

wk_status host_vfail(wk_host *host, const char *format, va_list arguments)
{
    if (host->failure.length == 0 && workers_are_serial(&host->workers)) {
        buffer_vformat(&host->failure, format, arguments);
    }
    return WK_FAILED;
}

wk_status host_fail(wk_host *host, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    host_vfail(host, format, arguments);
    va_end(arguments);
    return WK_FAILED;
}

void host_clear_failure(wk_host *host)
{
    buffer_truncate(&host->failure, 0);
    host->bad_setting = false;
}
