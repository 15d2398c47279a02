#include "editors/lsp/supervisor.h"

#include <condition_variable>
#include <istream>
#include <mutex>
#include <thread>

#include "compiler/source/failure.h"
#include "compiler/source/text.h"
#include "editors/lsp/protocol.h"
#include "editors/lsp/workspace.h"

namespace shaderpack::lsp {
namespace {

/// Workers that die one after another with no word from the editor between them.
constexpr int most_deaths_in_a_row = 3;

/// Of a framed message, without parsing what may be a long result.
std::optional<Json> id_of_answer(std::string_view text) {
    text.remove_prefix(text.find('{'));
    if (!consume(text, R"({"jsonrpc":"2.0","id":)")) return std::nullopt;
    const std::size_t end =
        std::min(text.find(R"(,"result":)"), text.substr(0, 1000).find(R"(,"error":)"));
    return std::optional<Json>(std::in_place, Json::parse(text.substr(0, end), nullptr, false));
}

/// A worker's next message, with its header as `frame` writes it; empty if the worker has gone.
std::string read_frame(process::Child& worker) {
    std::string text(frame_start.size() + 5, '\0');
    if (!worker.read(text)) return {};
    for (char next = 0; !text.ends_with("\r\n\r\n"); text += next) {
        if (!worker.read({&next, 1})) return {};
    }
    const std::size_t header = text.size();
    text.resize(header + std::strtoull(text.c_str() + frame_start.size(), nullptr, 10));
    return worker.read(std::span(text).subspan(header)) ? text : "";
}

class Supervisor {
public:
    Supervisor(std::ostream& out, const Request& request, const StartWorker& start)
        : out_(out),
          start_(start),
          briefing_(notification(briefing_method, briefing_of(request))),
          worker_(start()) {
        if (!worker_) throw Failure("cannot start a second copy of the tool to do the checking");
        worker_->write(frame(briefing_));
    }

    bool run(std::istream& in) {
        const std::jthread answers([this] { pass_answers(); });
        while (const auto message = read_message(in)) {
            if (message->is_object() && message->value("method", Json()) == "exit") break;
            pass_on(*message);
        }
        const std::lock_guard lock(writing_);
        is_ending_ = true;
        changed_.notify_all();
        if (worker_) worker_->write(frame(notification("exit", Json::object())));
        return is_shut_down_;
    }

private:
    void pass_on(const Json& message) {
        const std::lock_guard lock(writing_);
        deaths_ = 0;
        if (!worker_) replace_worker();
        remember(message);
        if (!worker_) return refuse_pending();
        // If it has died, the other thread hears of that.
        worker_->write(frame(message));
    }

    /// All that a new worker needs.
    void remember(const Json& message) {
        if (!message.is_object() || !message.contains("method")) return;
        const Json& method = message["method"];
        if (message.contains("id")) {
            const std::lock_guard lock(answering_);
            pending_.push_back(message["id"]);
        }
        is_shut_down_ |= method == "shutdown" && !initialize_.is_null();
        if (method == "initialize") initialize_ = message;
        if (method == "workspace/didChangeConfiguration") configuration_ = message;
        try {
            const Json& file = message.at("params").at("textDocument");
            const std::string uri = file.at("uri");
            if (method == "textDocument/didOpen")
                documents_[uri] = {uri, file.at("text"), file.at("version")};
            if (method == "textDocument/didClose") documents_.erase(uri);
            if (method == "textDocument/didChange" && documents_.contains(uri)) {
                apply_changes(documents_[uri].text, message["params"].at("contentChanges"));
                documents_[uri].version = file.at("version");
            }
        } catch (const Json::exception&) {
            return;  // It is not about a file, or the worker says what is wrong with it.
        }
    }

    void pass_answers() {
        for (std::shared_ptr<process::Child> worker = current_worker(); worker;
             worker = current_worker()) {
            for (std::string text; !(text = read_frame(*worker)).empty();) {
                const std::lock_guard lock(answering_);
                if (const auto id = id_of_answer(text);
                    !id || std::erase(pending_, *id) > 0 || id->is_null())
                    out_ << text << std::flush;
            }
            const std::lock_guard lock(writing_);
            refuse_pending();
            worker_.reset();
            if (!is_ending_ && ++deaths_ < most_deaths_in_a_row) replace_worker();
        }
    }

    /// Waits while there is none. Null at the end.
    std::shared_ptr<process::Child> current_worker() {
        std::unique_lock lock(writing_);
        changed_.wait(lock, [&] { return worker_ || is_ending_; });
        return worker_;
    }

    void refuse_pending() {
        const std::lock_guard lock(answering_);
        for (const Json& id : std::exchange(pending_, {}))
            Client(out_).refuse(id, ErrorCode::Internal, "the checker crashed on this text");
    }

    void replace_worker() {
        worker_ = start_();
        if (!worker_) return;
        changed_.notify_all();
        // The editor is not waiting for this answer, so it is dropped.
        if (!initialize_.is_null()) initialize_["id"] = "again";
        Json files = Json::array();
        for (const auto& [uri, document] : documents_)
            files.push_back({{"uri", uri}, {"text", document.text}, {"version", document.version}});
        for (const Json& message : {briefing_, initialize_, configuration_,
                                    notification(crash_method, {{"files", files}})}) {
            if (!message.is_null()) worker_->write(frame(message));
        }
    }

    std::ostream& out_;
    const StartWorker& start_;
    const Json briefing_;

    std::mutex writing_;  ///< Guards these. It is taken before the other.
    std::condition_variable changed_;
    std::shared_ptr<process::Child> worker_;
    Json initialize_;
    Json configuration_;
    std::map<std::string, Document> documents_;
    int deaths_ = 0;
    bool is_shut_down_ = false;
    bool is_ending_ = false;

    std::mutex answering_;  ///< Guards this and `out_`.
    std::vector<Json> pending_;
};

}  // namespace

bool supervise(std::istream& in, std::ostream& out, const Request& request,
               const StartWorker& start) {
    return Supervisor(out, request, start).run(in);
}

}  // namespace shaderpack::lsp
