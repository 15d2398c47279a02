#include "renderer/session/watchdog.h"

#include <cstdlib>

namespace shaderpack {

Watchdog::Watchdog(TimeLimit limit, const Driver& driver)
    : limit_(std::move(limit)), waits_for_each_(driver.is_software), thread_([this] { watch(); }) {}

Watchdog::~Watchdog() {
    {
        const std::lock_guard lock(mutex_);
        is_closing_ = true;
    }
    closing_.notify_one();
    thread_.join();
}

void Watchdog::begin(std::optional<Job> job) {
    if (job) job->deadline = std::chrono::steady_clock::now() + allowed();
    const std::lock_guard lock(mutex_);
    job_ = std::move(job);
}

void Watchdog::before(const PassRun& run) {
    while (!unfinished_.empty() && unfinished_.front().end.is_passed()) unfinished_.pop_front();
    begin(Job{run.program.name, run.program.place(), unfinished_.empty()});
}

void Watchdog::before_rehearsal() {
    begin(job_);
}

void Watchdog::after(const PassRun& run) {
    unfinished_.push_back({{run.program.name, run.program.place()}, Fence()});
    if (waits_for_each_) wait();
}

void Watchdog::reach(std::string_view point) {
    if (point.empty()) wait();
}

void Watchdog::wait() {
    for (const auto& [job, end] : std::exchange(unfinished_, {})) {
        if (!waits_for_each_) begin(job);
        if (!end.wait([&] { return !waits_for_each_ && gives_up(); })) break;
    }
    begin(std::nullopt);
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
