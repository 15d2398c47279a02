#include "tests/editors/lsp_client.h"

#include <algorithm>

#include "compiler/source/disk.h"
#include "editors/lsp/server.h"
#include "editors/lsp/uri.h"
#include "tests/support/catch.h"

namespace shaderpack::testing {
namespace {

std::string from_pack_root(const std::string& path) {
    return path.starts_with('/') ? path.substr(1) : "shaders/" + path;
}

}  // namespace

void Pipe::close() {
    const std::lock_guard lock(mutex_);
    is_closed_ = true;
    changed_.notify_one();
}

std::streamsize Pipe::xsputn(const char* bytes, std::streamsize count) {
    const std::lock_guard lock(mutex_);
    written_.append(bytes, count);
    changed_.notify_one();
    return count;
}

Pipe::int_type Pipe::underflow() {
    // A message that never comes fails the test, and does not hang it.
    std::unique_lock lock(mutex_);
    changed_.wait_for(lock, std::chrono::minutes(1),
                      [&] { return is_closed_ || !written_.empty(); });
    being_read_ = std::exchange(written_, {});
    setg(being_read_.data(), being_read_.data(), being_read_.data() + being_read_.size());
    return being_read_.empty() ? traits_type::eof() : traits_type::to_int_type(being_read_[0]);
}

TestEditor::TestEditor(const Files& files, const Json& settings, const Serve& serve)
    : folder(with_vertex_stages(files)), server_(std::async(std::launch::async, [this, serve] {
          return serve ? serve(server_in_, server_out_) : lsp::serve(server_in_, server_out_, {});
      })) {
    ask("initialize", {{"initializationOptions", settings}});
}

void TestEditor::write(const std::string& bytes) {
    to_server_.sputn(bytes.data(), std::ssize(bytes));
}

void TestEditor::tell(const std::string& method, const Json& parameters) {
    std::ostream out(&to_server_);
    lsp::Client(out).notify(method.c_str(), parameters);
}

Json TestEditor::ask(const std::string& method, const Json& parameters) {
    const int id = next_number_++;
    const std::string body = Json{{"id", id}, {"method", method}, {"params", parameters}}.dump();
    write(fmt::format("Content-Length: {}\r\n\r\n{}", body.size(), body));
    Json message;
    while (message["id"] != id) message = receive();
    return message;
}

Json TestEditor::receive() {
    Json message = lsp::read_message(in_).value_or(nullptr);
    REQUIRE(message.is_object());
    if (message.value("method", "") == "textDocument/publishDiagnostics")
        diagnostics_[message["params"]["uri"]] = message["params"]["diagnostics"];
    return message;
}

bool TestEditor::finish() {
    to_server_.close();
    return server_.get();
}

std::string TestEditor::uri(const std::string& path) const {
    const std::filesystem::path file = folder / from_pack_root(path);
    return lsp::file_uri("file://", file.generic_string().substr(file.has_root_name() ? 0 : 1));
}

std::string TestEditor::text_of(const std::string& path) const {
    return texts.contains(path) ? texts.at(path) : read_file(folder / from_pack_root(path));
}

void TestEditor::open(const std::string& path, const std::optional<std::string>& text) {
    texts[path] = text ? *text : text_of(path);
    tell("textDocument/didOpen",
         {{"textDocument", {{"uri", uri(path)}, {"version", 0}, {"text", texts[path]}}}});
}

void TestEditor::close(const std::string& path) {
    texts.erase(path);
    tell("textDocument/didClose", {{"textDocument", {{"uri", uri(path)}}}});
}

void TestEditor::replace(const std::string& path, const std::string& old_text,
                         const std::string& new_text) {
    if (!texts.contains(path)) open(path);
    texts[path].replace(texts[path].find(old_text), old_text.size(), new_text);
    tell("textDocument/didChange",
         {{"textDocument", {{"uri", uri(path)}, {"version", ++versions_[path]}}},
          {"contentChanges", Json::array({{{"text", texts[path]}}})}});
}

void TestEditor::wait_for_first(const std::string& path) {
    Json message;
    while (message["params"]["uri"] != uri(path) || message["params"]["version"] != versions_[path])
        message = receive();
}

Lines TestEditor::shown(const std::string& path, int severity) {
    const std::string text = text_of(path);
    const lsp::LineIndex index(text);
    Lines lines;
    for (const Json& each : diagnostics(path)) {
        if (each["severity"] != severity) continue;
        const auto [start, end] = each["range"].get<lsp::Range>();
        const std::size_t first = index.offset_of(start);
        lines.push_back(fmt::format("{} {} {}", each.value("code", "-"), start.line + 1,
                                    text.substr(first, index.offset_of(end) - first)));
    }
    return lines;
}

Json TestEditor::ask_at(const std::string& request, const std::string& path, std::string place,
                        Json more) {
    if (!texts.contains(path)) open(path);
    const std::size_t mark = place.find('^');
    const std::size_t found = texts[path].find(place.erase(mark, 1));
    REQUIRE(found != std::string::npos);
    const lsp::Position position = lsp::LineIndex(texts[path]).position_of(found + mark);
    more.update({{"textDocument", {{"uri", uri(path)}}},
                 {"position", position},
                 {"range", lsp::Range{position, position}}});
    return ask("textDocument/" + request, more).at("result");
}

Lines TestEditor::places(const Json& locations) const {
    Lines lines;
    for (const Json& each : locations) {
        std::string path = each["uri"].get<std::string>().substr(uri("/x").size() - 2);
        if (path.starts_with("/shaders/")) path.erase(0, 9);
        lines.push_back(fmt::format("{}:{}", path, each["range"]["start"]["line"].get<int>() + 1));
    }
    std::sort(lines.begin(), lines.end());
    return lines;
}

}  // namespace shaderpack::testing
