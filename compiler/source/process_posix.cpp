#include <cerrno>
#include <csignal>
#include <thread>

#include <fcntl.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "compiler/source/process.h"

namespace shaderpack::process {

namespace {

/// On a socket, since writing to a pipe that nobody reads raises a signal.
class SocketChild final : public Child {
public:
    SocketChild(pid_t process, int socket) : process_(process), socket_(socket) {}
    ~SocketChild() override {
        close(socket_);
        waitpid(process_, nullptr, 0);
    }

    bool write(std::string_view bytes) override {
        return send(socket_, bytes.data(), bytes.size(), MSG_NOSIGNAL) == std::ssize(bytes);
    }
    bool read(std::span<char> bytes) override {
        return bytes.empty() ||
               recv(socket_, bytes.data(), bytes.size(), MSG_WAITALL) == std::ssize(bytes);
    }

private:
    pid_t process_;
    int socket_;
};

}  // namespace

std::unique_ptr<Child> Child::start(const std::filesystem::path& program,
                                    std::string_view argument) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) return nullptr;
    posix_spawn_file_actions_t streams;
    posix_spawn_file_actions_init(&streams);
    posix_spawn_file_actions_adddup2(&streams, ends[1], STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&streams, ends[1], STDOUT_FILENO);
    posix_spawn_file_actions_addopen(&streams, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    std::string words[] = {"shaderpack", std::string(argument)};
    char* const arguments[] = {words[0].data(), words[1].data(), nullptr};
    pid_t process = 0;
    const int problem =
        posix_spawn(&process, program.c_str(), &streams, nullptr, arguments, environ);
    posix_spawn_file_actions_destroy(&streams);
    close(ends[1]);
    if (problem == 0) return std::make_unique<SocketChild>(process, ends[0]);
    close(ends[0]);
    return nullptr;
}

std::filesystem::path own_program() {
    return "/proc/self/exe";
}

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
