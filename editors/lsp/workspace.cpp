#include "editors/lsp/workspace.h"

#include <algorithm>

#include "editors/lsp/symbols.h"
#include "editors/lsp/uri.h"

namespace shaderpack::lsp {
namespace {

/// Editors send an empty value for a setting that the user has left alone.
template <typename T>
void read_setting(const Json& settings, const char* name, T& target) {
    if (settings.contains(name) && !settings[name].empty()) settings[name].get_to(target);
}

/// Each of the command line's choices, for a `Request` that may be const.
auto briefed_parts(auto& request) {
    auto& selection = request.selection;
    return std::tie(request.targets, request.minecraft, request.iris, request.mods,
                    selection.profiles, selection.settings_file, selection.assignments,
                    selection.dimensions, request.baseline.file, request.baseline.ignore);
}

}  // namespace

void apply_changes(std::string& text, const Json& changes) {
    for (const Json& change : changes) {
        if (!change.contains("range")) {
            change.at("text").get_to(text);
            continue;
        }
        const auto range = change["range"].get<Range>();
        const LineIndex index(text);
        const std::size_t start = index.offset_of(range.start);
        const std::size_t end = std::max(start, index.offset_of(range.end));
        text.replace(start, end - start, change.at("text").get<std::string>());
    }
}

Json briefing_of(const Request& request) {
    return std::apply(
        [](const auto&... parts) {
            return Json{{"choices", Json::array({Json(parts)...})}};
        },
        briefed_parts(request));
}

void Workspace::take_briefing(const Json& briefing) {
    std::size_t next = 0;
    std::apply([&](auto&... parts) { (briefing.at("choices").at(next++).get_to(parts), ...); },
               briefed_parts(command_line_));
}

void Workspace::reopen_after_crash(const Json& files) {
    for (const Json& file : files) open({file.at("uri"), file.at("text"), file.at("version")});
    for (auto& [root, session] : sessions_)
        session.report_failure(
            "the compiler crashed on it; `shaderpack check` names the program, and the next edit "
            "tries again");
}

Json Workspace::symbols(std::string_view query, const std::string& root_uri) {
    Json list = Json::array();
    for (auto& [root, session] : sessions_)
        add_workspace_symbols(session.analysis(), query,
                              std::bind_front(&Session::uri_of, &session), list);
    const auto folder = sessions_.empty() ? path_of_uri(root_uri) : std::nullopt;
    if (folder && find_pack_root(*folder / "file") == folder) {
        Session closed(surroundings_, *folder, root_uri);
        add_workspace_symbols(closed.analysis(), query, std::bind_front(&Session::uri_of, &closed),
                              list);
    }
    return list;
}

void Workspace::configure(const Json& settings) {
    Request request = command_line_;
    std::string profile;
    bool dims_inactive = true;
    read_setting(settings, "profile", profile);
    read_setting(settings, "targets", request.targets);
    read_setting(settings, "mods", request.mods);
    read_setting(settings, "dimInactive", dims_inactive);
    if (!profile.empty()) request.selection.profiles = {profile};
    surroundings_.request = std::move(request);
    surroundings_.dims_inactive = dims_inactive;
    for (auto& [root, session] : sessions_) session.invalidate();
}

void Workspace::open(Document document) {
    const std::string uri = document.uri;
    close(uri);
    const auto file = path_of_uri(uri);
    const auto root = file ? find_pack_root(*file) : std::nullopt;
    if (!file || !root) {
        elsewhere_[uri] = std::move(document);
        return;
    }
    const std::string path = file->lexically_relative(*root).generic_string();
    const auto [entry, is_new] =
        sessions_.try_emplace(*root, surroundings_, *root, folder_uri(uri, path));
    Session& session = entry->second;
    // Of two spellings of one file, the later stands.
    std::erase_if(in_packs_, [&](const auto& each) {
        return each.second.session == &session && each.second.path == path;
    });
    in_packs_[uri] = {&session, path};
    if (!is_new) session.look_at_disk();
    session.update(path, std::move(document));
}

void Workspace::change(const std::string& uri, std::int64_t version, const Json& changes) {
    if (const OpenFile* file = find(uri)) {
        Document document{uri, file->session->documents().at(file->path).text, version};
        apply_changes(document.text, changes);
        file->session->update(file->path, std::move(document));
    } else if (const auto other = elsewhere_.find(uri); other != elsewhere_.end()) {
        apply_changes(other->second.text, changes);
        other->second.version = version;
    }
}

void Workspace::close(const std::string& uri) {
    elsewhere_.erase(uri);
    if (const OpenFile* file = find(uri)) file->session->close(file->path);
    in_packs_.erase(uri);
    std::erase_if(sessions_, [](const auto& each) { return each.second.documents().empty(); });
}

void Workspace::look_at_disk() {
    for (auto& [root, session] : sessions_) session.look_at_disk();
    for (auto& [uri, document] : std::exchange(elsewhere_, {})) open(std::move(document));
}

void Workspace::abandon() {
    in_packs_.clear();
    elsewhere_.clear();
    sessions_.clear();
}

const OpenFile* Workspace::find(const std::string& uri) const {
    const auto found = in_packs_.find(uri);
    return found != in_packs_.end() ? &found->second : nullptr;
}

Clock::time_point Workspace::work() {
    Clock::time_point next = much_later();
    for (auto& [root, session] : sessions_) next = std::min(next, session.work());
    return next;
}

bool Workspace::is_settled() const {
    return std::all_of(sessions_.begin(), sessions_.end(),
                       [](const auto& each) { return each.second.is_settled(); });
}

}  // namespace shaderpack::lsp
