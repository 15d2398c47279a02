#pragma once

#include <condition_variable>
#include <functional>
#include <future>
#include <iostream>
#include <map>
#include <mutex>
#include <string>

#include "cli/pack_arguments.h"
#include "editors/lsp/protocol.h"
#include "tests/support/tool.h"

namespace shaderpack::testing {

/// Bytes from one thread to another.
class Pipe : public std::streambuf {
public:
    void close();

private:
    std::streamsize xsputn(const char* bytes, std::streamsize count) override;
    int_type underflow() override;

    std::mutex mutex_;
    std::condition_variable changed_;
    std::string written_;
    std::string being_read_;
    bool is_closed_ = false;
};

/// An editor, talking to a server in this process about a pack on disk. Paths are as in `Files`.
/// A place in a file is the first occurrence of some text, with `^` before the character meant.
class TestEditor {
public:
    using Serve = std::function<bool(std::istream&, std::ostream&)>;

    explicit TestEditor(const Files& files, const Json& settings = nullptr,
                        const Serve& serve = {});
    ~TestEditor() { to_server_.close(); }

    void write(const std::string& bytes);
    void tell(const std::string& method, const Json& parameters);
    /// The whole response.
    Json ask(const std::string& method, const Json& parameters = Json::object());
    Json receive();
    /// Ends the input, and returns what `serve` did.
    bool finish();

    std::string uri(const std::string& path) const;
    /// With the text on disk, unless it is given another.
    void open(const std::string& path, const std::optional<std::string>& text = {});
    void close(const std::string& path);
    void replace(const std::string& path, const std::string& old_text, const std::string& new_text);
    /// Waits for the first diagnostics of a file's current text.
    void wait_for_first(const std::string& path);
    void settle() { ask("shaderpack/settle"); }

    /// "rule line text" for each diagnostic of a severity, with the line from 1 and the text that
    /// it covers.
    Lines shown(const std::string& path, int severity = 1);
    const Json& diagnostics(const std::string& path) { return diagnostics_[uri(path)]; }

    /// The result of a `textDocument/` request. Opens the file if need be.
    Json ask_at(const std::string& request, const std::string& path, std::string place,
                Json more = Json::object());
    /// "path:line" for each location, sorted.
    Lines places(const Json& locations) const;

    TemporaryFolder folder;
    std::map<std::string, std::string> texts;

private:
    std::string text_of(const std::string& path) const;

    Pipe to_server_;
    Pipe from_server_;
    std::istream server_in_{&to_server_};
    std::ostream server_out_{&from_server_};
    std::istream in_{&from_server_};
    std::future<bool> server_;
    int next_number_ = 1;
    std::map<std::string, int> versions_;
    std::map<std::string, Json> diagnostics_;
};

}  // namespace shaderpack::testing
