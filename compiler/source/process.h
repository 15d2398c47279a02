#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <string_view>

/// Processes, as each system has them.
namespace shaderpack::process {

std::int64_t id();

bool is_running(std::int64_t id);

/// Has `tidy` called, on a thread of its own, before an interrupt ends the program.
void before_interrupt(void (*tidy)());

std::filesystem::path own_program();

/// A process whose standard input and output are ours. Its input ends when this is destroyed.
class Child {
public:
    /// Null if it cannot be started.
    static std::unique_ptr<Child> start(const std::filesystem::path& program,
                                        std::string_view argument);
    virtual ~Child() = default;

    /// Each is false if the process has gone.
    virtual bool write(std::string_view bytes) = 0;
    virtual bool read(std::span<char> bytes) = 0;
};

}  // namespace shaderpack::process
