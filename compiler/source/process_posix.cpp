#include <cerrno>
#include <csignal>
#include <thread>

#include <unistd.h>

#include "compiler/source/process.h"

namespace shaderpack::process {

std::int64_t id() {
    return getpid();
}

bool is_running(std::int64_t id) {
    return id > 0 && (kill(static_cast<pid_t>(id), 0) == 0 || errno == EPERM);
}

void before_interrupt(void (*tidy)()) {
    sigset_t signals;
    sigemptyset(&signals);
    for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
        // One that the caller ignores, as `nohup` does, stays ignored.
        struct sigaction action {};
        sigaction(number, nullptr, &action);
        if (action.sa_handler != SIG_IGN) sigaddset(&signals, number);
    }
    pthread_sigmask(SIG_BLOCK, &signals, nullptr);
    std::thread([signals, tidy] {
        int number = 0;
        sigwait(&signals, &number);
        tidy();
        pthread_sigmask(SIG_UNBLOCK, &signals, nullptr);
        raise(number);
    }).detach();
}

}  // namespace shaderpack::process
