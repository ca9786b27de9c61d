#include "writer.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <support/files.h>
#include <sys/stat.h>
#include <unistd.h>

static bool check(writer *self, bool done)
{
    return done || complain(&self->trouble, "%s", strerror(errno));
}

/* The new file is the old one's successor in its rights too, as far as this user may say so. */
static bool create_like(const char *path, const struct stat *former)
{
    unlink(path);
    int descriptor = open_private(path, O_RDONLY | O_CREAT | O_EXCL);
    if (descriptor < 0) {
        return false;
    }
    if (former && fchown(descriptor, former->st_uid, former->st_gid) != 0) {
        (void)!fchown(descriptor, (uid_t)-1, former->st_gid);
    }
    if (former) {
        fchmod(descriptor, former->st_mode | S_IRUSR | S_IWUSR);
    }
    return close(descriptor) == 0;
}

static bool may_replace(writer *self, const struct stat *former)
{
    const char *path = self->job.path;
    uint64_t unused;
    if (!S_ISREG(former->st_mode)) {
        return complain(&self->trouble, "it is not a file");
    }
    return check(self, access(path, W_OK) == 0) &&
           (self->job.own || former->st_size == 0 ||
            fingerprint_save(path, false, &unused, &self->trouble));
}

static bool are_alike(const char *first, const char *second, bool in_state)
{
    uint64_t hashes[2];
    problem unused;
    return fingerprint_save(first, in_state, &hashes[0], &unused) &&
           fingerprint_save(second, in_state, &hashes[1], &unused) && hashes[0] == hashes[1];
}

static bool keep_former(writer *self, const char *successor)
{
    const save_job *job = &self->job;
    if (job->after_fault || is_file(journal_of(job->path).text) ||
        !are_alike(job->path, successor, false)) {
        self->kept_former = true;
        return set_aside(job->path, job->after_fault ? "before-fault" : "replaced", &self->aside);
    }
    /* Starts that change nothing must not push the generations out. */
    self->kept_former = job->generations > 0 && !are_alike(job->path, successor, true);
    return !self->kept_former || keep_generation(job->path, job->generations);
}

static bool replace_file(writer *self)
{
    const save_job *job = &self->job;
    file_name next = name_beside(job->path, ".saving");
    struct stat former;
    bool exists = stat(job->path, &former) == 0;
    if (exists && !may_replace(self, &former)) {
        return false;
    }
    bool replaced =
        check(self, create_like(next.text, exists ? &former : NULL)) &&
        write_database(job->plugin, next.text, job->snapshot, &job->about.facts, &self->trouble) &&
        check(self, sync_file(next.text) &&
                        (!exists || former.st_size == 0 || keep_former(self, next.text)) &&
                        rename(next.text, job->path) == 0);
    unlink(replaced ? journal_of(job->path).text : next.text);
    return replaced && check(self, sync_folder_of(job->path));
}

static void *write_snapshot(void *argument)
{
    writer *self = argument;
    self->written = replace_file(self);
    wk_snapshot_destroy(self->job.plugin, self->job.snapshot);
    free_saved_world(&self->job.about);
    __atomic_store_n(&self->finished, true, __ATOMIC_RELEASE);
    return NULL;
}

void start_writing(writer *self, const save_job *job)
{
    *self = (writer){.job = *job, .started = true};
    self->threaded = pthread_create(&self->thread, NULL, write_snapshot, self) == 0;
    if (!self->threaded) {
        write_snapshot(self);
    }
}

bool writing_has_finished(const writer *self)
{
    return self->started && __atomic_load_n(&self->finished, __ATOMIC_ACQUIRE);
}

void await_writing(writer *self)
{
    if (self->started && self->threaded) {
        pthread_join(self->thread, NULL);
    }
    self->started = false;
}
