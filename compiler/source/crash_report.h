#pragma once

#include <string>

namespace shaderpack {

/// From now on, a crash prints the thread's current `Activity` and exits with status 2. glslang and
/// drivers can crash on odd input, and an author needs to know on which.
void report_crashes();

/// What this thread is doing for as long as the object lives, such as "checking shaders/final.fsh".
class Activity {
public:
    explicit Activity(std::string description);
    ~Activity();
    Activity(const Activity&) = delete;
    Activity& operator=(const Activity&) = delete;

private:
    std::string description_;
    const std::string* outer_;
};

}  // namespace shaderpack
