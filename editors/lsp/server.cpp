#include "editors/lsp/server.h"

#include <algorithm>
#include <thread>

#include "compiler/source/failure.h"
#include "editors/lsp/completion.h"
#include "editors/lsp/hover.h"
#include "editors/lsp/navigation.h"
#include "editors/lsp/rename.h"
#include "editors/lsp/signature_help.h"
#include "editors/lsp/supervisor.h"
#include "editors/lsp/swatches.h"
#include "editors/lsp/symbols.h"
#include "editors/lsp/workspace.h"

namespace shaderpack::lsp {
namespace {

Json capabilities(const Abilities& abilities) {
    // Whole texts, so that a lost message does no harm past the next keystroke.
    constexpr int full_sync = 1;
    return {
        {"positionEncoding", "utf-16"},
        {"textDocumentSync", {{"openClose", true}, {"change", full_sync}, {"save", true}}},
        {"definitionProvider", true},
        {"referencesProvider", true},
        {"hoverProvider", true},
        {"completionProvider", {{"triggerCharacters", {".", "#", "/", "\"", "[", ":"}}}},
        {"signatureHelpProvider", {{"triggerCharacters", Json::array({"(", ","})}}},
        {"renameProvider", abilities.prepare_rename ? Json{{"prepareProvider", true}} : Json(true)},
        {"documentHighlightProvider", true},
        {"documentSymbolProvider", true},
        {"workspaceSymbolProvider", true},
        {"colorProvider", true},
        {"codeActionProvider",
         abilities.code_actions
             ? Json{{"codeActionKinds", Json::array({"quickfix", "source.fixAll"})}}
             : Json(false)}};
}

Json locations(const std::vector<Span>& spans, const Session& session) {
    Json list = Json::array();
    for (const Span& span : spans)
        list.push_back({{"uri", session.uri_of(span.file)}, {"range", span.range}});
    return list;
}

Cursor cursor_in(Analysis& analysis, const OpenFile& file, const Json& parameters) {
    return analysis.texts.cursor_at(file.path, parameters.at("position").get<Position>());
}

Cursor cursor_in(const OpenFile& file, const Json& parameters) {
    return cursor_in(file.session->analysis(), file, parameters);
}

Json prepare_rename(const OpenFile& file, const Json& parameters) {
    // Only a mod's own files need the pack loaded a second time. `rename` has the last word.
    Session& session = *file.session;
    const bool is_loaded = cursor_in(file, parameters).file != nullptr;
    Analysis& analysis = is_loaded ? session.analysis() : session.whole_analysis();
    const Cursor cursor = cursor_in(analysis, file, parameters);
    Namesakes(analysis, cursor).require_own();
    return cursor.text->index.range_of(cursor.word);
}

Json rename(const OpenFile& file, const Json& parameters) {
    Session& session = *file.session;
    Analysis& analysis = session.whole_analysis();
    const Namesakes namesakes(analysis, cursor_in(analysis, file, parameters));
    const std::string new_name = parameters.at("newName");
    namesakes.require_own();
    namesakes.require_free(new_name);
    std::vector<TextEdit> edits;
    edits.reserve(namesakes.spans.size());
    for (const Span& span : namesakes.spans) edits.push_back({span, new_name});
    Json edit = session.workspace_edit(edits);
    if (const std::string& preset = namesakes.preset_file; !preset.empty()) {
        if (!session.abilities().file_renames)
            throw Refusal("this profile has the name of " + preset +
                          ", and the editor cannot rename files");
        edit["documentChanges"].push_back(
            {{"kind", "rename"},
             {"oldUri", session.uri_of(preset)},
             {"newUri",
              session.uri_of(preset.substr(0, preset.rfind('/') + 1) + new_name + ".toml")}});
    }
    return edit;
}

Json highlights(const OpenFile& file, const Json& parameters) {
    Json list = Json::array();
    const Namesakes namesakes(file.session->analysis(), cursor_in(file, parameters), true);
    for (const Span& span : namesakes.spans) list.push_back({{"range", span.range}, {"kind", 1}});
    return list;
}

using FileRequest = Json (*)(const OpenFile& file, const Json& parameters);

const std::map<std::string_view, FileRequest> file_requests = {
    {"textDocument/definition",
     [](const OpenFile& file, const Json& parameters) {
         return locations(find_definitions(file.session->analysis(), cursor_in(file, parameters)),
                          *file.session);
     }},
    {"textDocument/references",
     [](const OpenFile& file, const Json& parameters) {
         const bool with_definitions =
             parameters.value("/context/includeDeclaration"_json_pointer, true);
         return locations(find_references(file.session->analysis(), cursor_in(file, parameters),
                                          with_definitions),
                          *file.session);
     }},
    {"textDocument/hover",
     [](const OpenFile& file, const Json& parameters) {
         return hover(file.session->analysis(), cursor_in(file, parameters),
                      file.session->abilities());
     }},
    {"textDocument/completion",
     [](const OpenFile& file, const Json& parameters) {
         return complete(file.session->analysis(), cursor_in(file, parameters),
                         file.session->abilities());
     }},
    {"textDocument/codeAction",
     [](const OpenFile& file, const Json& parameters) {
         return file.session->code_actions(
             file.path, parameters.at("range").get<Range>(),
             parameters.value("/context/only"_json_pointer, Json::array()));
     }},
    {"textDocument/prepareRename", prepare_rename},
    {"textDocument/rename", rename},
    {"textDocument/documentHighlight", highlights},
    {"textDocument/signatureHelp",
     [](const OpenFile& file, const Json& parameters) {
         return signature_help(file.session->analysis(), cursor_in(file, parameters),
                               file.session->abilities());
     }},
    {"textDocument/documentSymbol",
     [](const OpenFile& file, const Json&) {
         return document_symbols(file.session->analysis(), file.path,
                                 file.session->abilities().nested_symbols,
                                 std::bind_front(&Session::uri_of, file.session));
     }},
    {"textDocument/documentColor",
     [](const OpenFile& file, const Json&) {
         return find_swatches(file.session->analysis(), file.path);
     }},
    {"textDocument/colorPresentation",
     [](const OpenFile& file, const Json& parameters) {
         return present_color(file.session->analysis(), file.path,
                              parameters.at("range").get<Range>(), parameters.at("color"));
     }},
};

class Server {
public:
    Server(std::ostream& out, const Request& request)
        : surroundings_{Client(out), request}, workspace_(surroundings_) {}

    bool run(std::istream& in) {
        const std::jthread checker([this](const std::stop_token& stop) {
            while (!stop.stop_requested()) surroundings_.background.run(much_later(), stop);
        });
        // On a thread of its own, so that a burst of edits is seen as one.
        const std::jthread reader([&] { read_all(in); });
        for (auto next = much_later(); !has_ended_;) {
            surroundings_.inbox.run(next);
            if (!has_ended_) next = work();
        }
        workspace_.abandon();
        return is_shut_down_;
    }

private:
    void read_all(std::istream& in) {
        while (auto message = read_message(in)) {
            if (message->contains("method") && message->at("method") == "exit") break;
            surroundings_.inbox.post([this, whole = std::move(*message)] { receive(whole); });
        }
        surroundings_.inbox.post([this] { has_ended_ = true; });
    }

    Clock::time_point work() {
        const Clock::time_point next = workspace_.work();
        if (workspace_.is_settled()) answer_waiting();
        return next;
    }

    void answer_waiting() {
        for (const Json& id : std::exchange(waiting_, {})) client().reply(id, nullptr);
    }

    void receive(const Json& message) {
        if (message.is_null())
            return client().refuse(nullptr, ErrorCode::Parse, "the message is not JSON");
        const bool is_request = message.contains("id");
        const Json id = is_request && message["id"].is_primitive() ? message["id"] : Json();
        if (!message.contains("method") || !message["method"].is_string()) {
            if (message.contains("result") || message.contains("error")) return;
            return client().refuse(id, ErrorCode::InvalidRequest, "the message has no method");
        }
        const std::string method = message["method"];
        const auto fail = [&](ErrorCode code, const std::string& reason) {
            if (is_request) return client().refuse(id, code, reason);
            client().notify("window/showMessage",
                            {{"type", 1}, {"message", "shaderpack: " + method + ": " + reason}});
        };
        try {
            const Json parameters = message.value("params", Json::object());
            is_request ? answer(id, method, parameters) : take_note(method, parameters);
        } catch (const Json::exception& problem) {
            fail(ErrorCode::InvalidParams, problem.what());
        } catch (const Refusal& refusal) {
            fail(ErrorCode::RequestFailed, refusal.what());
        } catch (const std::exception& problem) {
            fail(ErrorCode::Internal, problem.what());
        }
    }

    void answer(const Json& id, const std::string& method, const Json& parameters) {
        if (method == "initialize") {
            workspace_.configure(parameters.value("initializationOptions", Json()));
            if (parameters.contains("capabilities"))
                surroundings_.abilities = Abilities(parameters["capabilities"]);
            if (const Json root = parameters.value("rootUri", Json()); root.is_string())
                root_uri_ = root;
            is_initialized_ = true;
            client().reply(
                id, {{"capabilities", capabilities(surroundings_.abilities)},
                     {"serverInfo", {{"name", "shaderpack"}, {"version", SHADERPACK_VERSION}}}});
        } else if (!is_initialized_) {
            client().refuse(id, ErrorCode::NotInitialized, "`initialize` must come first");
        } else if (is_shut_down_) {
            client().refuse(id, ErrorCode::InvalidRequest, "the server has shut down");
        } else if (method == "shutdown") {
            is_shut_down_ = true;
            workspace_.abandon();
            answer_waiting();
            client().reply(id, nullptr);
        } else if (method == "shaderpack/settle") {
            workspace_.look_at_disk();
            waiting_.push_back(id);
        } else if (method == "workspace/symbol") {
            client().reply(
                id, workspace_.symbols(parameters.at("query").get<std::string>(), root_uri_));
        } else if (const auto request = file_requests.find(method);
                   request != file_requests.end()) {
            client().reply(id, answer_about_file(request->second, parameters));
        } else {
            client().refuse(id, ErrorCode::MethodNotFound, "there is no method " + method);
        }
    }

    Json answer_about_file(FileRequest request, const Json& parameters) {
        const OpenFile* file = workspace_.find(parameters.at("textDocument").at("uri"));
        try {
            return file != nullptr ? request(*file, parameters) : Json();
        } catch (const Failure&) {
            return nullptr;  // The check says why, on the file.
        }
    }

    void take_note(const std::string& method, const Json& parameters) {
        if (method == briefing_method) workspace_.take_briefing(parameters);
        if (!is_initialized_ || is_shut_down_) return;
        if (method == "textDocument/didOpen") {
            const Json& file = parameters.at("textDocument");
            workspace_.open({file.at("uri"), file.at("text"), file.at("version")});
        } else if (method == "textDocument/didChange") {
            const Json& file = parameters.at("textDocument");
            workspace_.change(file.at("uri"), file.at("version"), parameters.at("contentChanges"));
        } else if (method == crash_method) {
            workspace_.reopen_after_crash(parameters.at("files"));
        } else if (method == "textDocument/didClose") {
            workspace_.close(parameters.at("textDocument").at("uri"));
        } else if (method == "textDocument/didSave" ||
                   method == "workspace/didChangeWatchedFiles") {
            workspace_.look_at_disk();
        } else if (method == "workspace/didChangeConfiguration") {
            const Json& settings = parameters.at("settings");
            if (settings.contains("shaderpack")) workspace_.configure(settings["shaderpack"]);
        }
    }

    Client& client() { return surroundings_.client; }

    Surroundings surroundings_;
    Workspace workspace_;
    std::vector<Json> waiting_;  ///< The IDs of `shaderpack/settle` requests.
    std::string root_uri_;
    bool is_initialized_ = false;
    bool is_shut_down_ = false;
    bool has_ended_ = false;
};

}  // namespace

bool serve(std::istream& in, std::ostream& out, const Request& request) {
    return Server(out, request).run(in);
}

}  // namespace shaderpack::lsp
