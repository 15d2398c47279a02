#include "renderer/play/crew.h"

namespace shaderpack {

void Crew::run(std::span<const Tester* const> testers, const Job& job) {
    std::unique_lock lock(mutex_);
    job_ = &job;
    for (std::size_t item = 0; item < testers.size(); ++item) waiting_[item] = testers[item];
    while (threads_.size() <
           std::min<std::size_t>(most_threads_, std::ranges::count(testers, nullptr)))
        threads_.emplace_back([this](const std::stop_token& stop) { work(stop); });
    changed_.notify_all();
    changed_.wait(lock, [&] { return waiting_.empty() && running_ == 0; });
    if (failure_) std::rethrow_exception(failure_);
}

void Crew::work(const std::stop_token& stop) {
    std::unique_ptr<Tester> tester;
    const auto next = [&] {
        return std::ranges::find_if(waiting_, [&](const auto& each) {
            return each.second == nullptr || each.second == tester.get();
        });
    };
    std::unique_lock lock(mutex_);
    while (changed_.wait(lock, stop, [&] { return next() != waiting_.end(); })) {
        const std::size_t item = waiting_.extract(next()).key();
        ++running_;
        lock.unlock();
        std::exception_ptr failure;
        try {
            if (!tester) tester = hire_();
            (*job_)(item, *tester);
        } catch (...) {
            failure = std::current_exception();
        }
        lock.lock();
        --running_;
        if (failure && !failure_) failure_ = failure;
        if (failure) waiting_.clear();
        changed_.notify_all();
    }
}

}  // namespace shaderpack
