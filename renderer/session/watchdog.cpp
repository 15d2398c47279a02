#include "renderer/session/watchdog.h"

#include <cstdlib>

#include <epoxy/gl.h>

namespace shaderpack {

Watchdog::Watchdog(TimeLimit limit) : limit_(std::move(limit)), thread_([this] { watch(); }) {}

Watchdog::~Watchdog() {
    {
        const std::lock_guard lock(mutex_);
        is_closing_ = true;
    }
    closing_.notify_one();
    thread_.join();
}

void Watchdog::before(const PassRun& run) {
    const std::chrono::milliseconds allowed(static_cast<std::int64_t>(limit_.seconds * 1000));
    const std::lock_guard lock(mutex_);
    job_ = {std::chrono::steady_clock::now() + allowed, run.program.name, run.program.place()};
}

void Watchdog::after(const PassRun& /*run*/) {
    glFinish();
    const std::lock_guard lock(mutex_);
    job_.reset();
}

void Watchdog::watch() {
    std::unique_lock lock(mutex_);
    while (!closing_.wait_for(lock, std::chrono::milliseconds(100), [&] { return is_closing_; })) {
        if (!job_ || !limit_.last_words || std::chrono::steady_clock::now() < job_->deadline)
            continue;
        limit_.last_words(
            error(Rule::DriverLimit, job_->place,
                  Message("{} has not finished after {} seconds", job_->pass,
                          fmt::format("{:g}", limit_.seconds)),
                  "look for a loop that never ends; if it is only slow, raise --time-limit"));
        std::_Exit(1);
    }
}

}  // namespace shaderpack
