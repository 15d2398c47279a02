#include "renderer/session/watchdog.h"

#include <cstdlib>

#include <epoxy/gl.h>

namespace shaderpack {

Watchdog::Watchdog(TimeLimit limit, const Driver& driver)
    : limit_(std::move(limit)), is_slow_(driver.is_software), thread_([this] { watch(); }) {}

Watchdog::~Watchdog() {
    {
        const std::lock_guard lock(mutex_);
        is_closing_ = true;
    }
    closing_.notify_one();
    thread_.join();
}

void Watchdog::before(const PassRun& run) {
    const std::lock_guard lock(mutex_);
    pass_start_ = std::chrono::steady_clock::now();
    job_ = {pass_start_ + allowed(), run.program.name, run.program.place(), !job_};
}

void Watchdog::before_rehearsal() {
    const std::lock_guard lock(mutex_);
    if (job_) job_->deadline = std::chrono::steady_clock::now() + allowed();
}

void Watchdog::after(const PassRun& /*run*/) {
    if (!waits_for_each_) return;
    wait();
    // A whole frame of passes under this share of the limit is far within it.
    constexpr double quick_share = 1.0 / 300;
    is_slow_ |= std::chrono::steady_clock::now() - pass_start_ >
                std::chrono::duration<double>(limit_.seconds * quick_share);
}

void Watchdog::reach(std::string_view point) {
    if (!point.empty()) return;
    wait();
    waits_for_each_ = is_slow_;
}

void Watchdog::wait() {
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
                  Message("{}{} has not finished after {} seconds", job_->pass,
                          job_->is_alone ? "" : ", or a pass before it,",
                          fmt::format("{:g}", limit_.seconds)),
                  "look for a loop that never ends; if it is only slow, raise --time-limit"));
        std::_Exit(1);
    }
}

}  // namespace shaderpack
