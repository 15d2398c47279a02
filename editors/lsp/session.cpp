#include "editors/lsp/session.h"

#include "compiler/source/text.h"
#include "editors/lsp/quick_check.h"
#include "editors/lsp/quick_fixes.h"
#include "editors/lsp/uncalled_functions.h"
#include "editors/lsp/uri.h"
#include "validator/pack_check.h"

namespace shaderpack::lsp {
namespace {

using namespace std::chrono_literals;

/// A full check that starts within a run of keystrokes would only be cancelled.
constexpr auto typing_pause = 100ms;
/// Editors differ in whether they report changes on disk, so the server looks for itself.
constexpr auto disk_interval = 1s;
/// Every edit adds proofs, and most are never needed again. Starting afresh costs one cold check.
constexpr std::size_t revisions_per_proof_log = 250;

}  // namespace

Session::Session(Surroundings& surroundings, const std::filesystem::path& root,
                 std::string root_uri)
    : surroundings_(surroundings),
      root_uri_(std::move(root_uri)),
      folder_(
          {root,
           {surroundings.request.selection.settings_file, surroundings.request.baseline.file}}) {}

void Session::update(const std::string& path, Document document) {
    const auto old = documents_.find(path);
    const bool is_edit = old != documents_.end();
    if (is_edit) {
        const LineChange change(old->second.text, document.text);
        follow_change(marks_[path], change);
        edited_lines_[path] = change.first;
    }
    documents_[path] = std::move(document);
    invalidate(is_edit ? typing_pause : 0ms);
}

void Session::close(const std::string& path) {
    // Under the URI that the editor knows it by.
    marks_.erase(path);
    publish(path);
    published_.erase(path);
    documents_.erase(path);
    edited_lines_.erase(path);
    invalidate();
    if (!documents_.empty()) return;
    marks_.clear();
    publish_all();
}

void Session::invalidate(Clock::duration pause) {
    running_.request_stop();
    analysis_.reset();
    whole_analysis_.reset();
    is_settled_ = false;
    full_check_due_ = Clock::now() + pause;
    disk_due_ = Clock::now() + disk_interval;
}

void Session::look_at_disk() {
    if (folder_.refresh()) invalidate();
    disk_due_ = Clock::now() + disk_interval;
}

Clock::time_point Session::work() {
    for (const auto& edit : std::exchange(edited_lines_, {}))
        attempt([&] { check_edit(edit.first, edit.second); });
    if (Clock::now() >= disk_due_) look_at_disk();
    if (full_check_due_ && Clock::now() >= *full_check_due_) {
        full_check_due_.reset();
        attempt([&] { start_full_check(); });
    }
    return std::min(disk_due_, full_check_due_.value_or(disk_due_));
}

Analysis& Session::analysis() {
    if (analysis_) return *analysis_;
    if (++revisions_ % revisions_per_proof_log == 0) proofs_ = std::make_shared<ProofLog>();
    const PackFiles& disk = folder_.files();
    PackFiles files = disk;
    for (const auto& [path, document] : documents_) {
        // Editors hide the mark, and write it back when they save.
        const bool hides_mark = !document.text.starts_with(byte_order_mark) && disk.has(path) &&
                                disk.read_text(path).starts_with(byte_order_mark);
        files.add_text(path, std::string(hides_mark ? byte_order_mark : "") + document.text);
    }
    return analysis_.emplace(std::make_shared<Revision>(files, surroundings_.request),
                             preferred_stage_);
}

Analysis& Session::whole_analysis() {
    const Pack& pack = analysis().pack;
    const auto paths = pack.files.below("shaders");
    const auto is_for_mod = [](std::string_view path) {
        return has_text(path, "/voxy") || has_text(path, "/clrwl_");
    };
    if (std::ranges::none_of(paths, is_for_mod)) return analysis();
    if (whole_analysis_) return *whole_analysis_;
    Request request = surroundings_.request;
    request.targets = {"iris"};
    for (const ModInfo& mod : mod_table) add_once(request.mods, mod.name);
    return whole_analysis_.emplace(std::make_shared<Revision>(pack.files, request), "");
}

void Session::check_edit(const std::string& path, std::uint32_t line) {
    Analysis& now = analysis();
    const Cursor cursor = now.texts.cursor_at(path, {line, 0});
    if (cursor.file == nullptr) return;
    const StageUse* stage = now.stage_at(cursor);
    if (stage != nullptr) preferred_stage_ = stage->file->source->path();
    Marks fresh;
    for (const Finding& finding : check_quickly(*now.revision, stage, *proofs_)) {
        if (finding.place.file == path) fresh.push_back(mark_of(finding, now.texts));
    }
    merge_quick_marks(marks_[path], std::move(fresh), now.revision->plan, stage);
    publish(path);
}

void Session::start_full_check() {
    std::vector<std::string> paths;
    for (const auto& [path, document] : documents_) paths.push_back(path);
    running_ = {};
    // The session may be gone by the time that either task runs, and then it has asked for a stop.
    surroundings_.background.post([this, &inbox = surroundings_.inbox,
                                   revision = analysis().revision, proofs = proofs_, paths,
                                   stop = running_.get_token()] {
        if (stop.stop_requested()) return;
        std::function<void()> finish;
        try {
            finish = [this,
                      findings = check_pack(revision->pack.files, revision->request,
                                            {.stop = stop, .proofs = proofs.get()})
                                     .findings,
                      uncalled = errors_if_called(*revision, paths, *proofs, stop),
                      active = ActiveCode(*revision, paths)] {
                attempt([&] { finish_full_check(findings, uncalled, active); });
            };
        } catch (const std::exception& problem) {
            finish = [this, reason = std::string(problem.what())] { report_failure(reason); };
        }
        inbox.post([stop, finish = std::move(finish)] {
            if (!stop.stop_requested()) finish();
        });
    });
}

void Session::finish_full_check(const std::vector<Finding>& findings,
                                const std::vector<Finding>& uncalled, const ActiveCode& active) {
    Analysis& now = analysis();
    marks_.clear();
    for (const Finding& finding : findings) {
        const std::string& path =
            now.texts.has(finding.place.file) ? finding.place.file : documents_.begin()->first;
        marks_[path].push_back(mark_of(finding, now.texts));
    }
    for (const Finding& finding : uncalled) {
        Marks& marks = marks_[finding.place.file];
        Mark mark = mark_of(finding, now.texts);
        mark.level = Mark::Level::Hint;
        mark.has_fix = false;
        mark.message += "\nnote: nothing calls this function yet, so the pack still loads";
        if (std::ranges::count(marks, mark.range, &Mark::range) == 0)
            marks.push_back(std::move(mark));
    }
    for (const auto& [path, document] : documents_) {
        for (Mark& mark : inactive_marks(now, active, path)) {
            if ((surroundings_.dims_inactive && abilities().dimming) || !mark.is_dimmed)
                marks_[path].push_back(std::move(mark));
        }
    }
    is_settled_ = true;
    publish_all();
}

void Session::report_failure(const std::string& reason) {
    marks_.clear();
    for (const auto& [path, document] : documents_) {
        marks_[path] = {{.message = "the pack cannot be checked: " + printable(reason),
                         .is_provisional = true}};
    }
    full_check_due_.reset();
    is_settled_ = true;
    publish_all();
}

void Session::attempt(const std::function<void()>& step) {
    try {
        step();
    } catch (const std::exception& problem) {
        report_failure(problem.what());
    }
}

std::string Session::uri_of(const std::string& path) const {
    const auto open = documents_.find(path);
    return open != documents_.end() ? open->second.uri : file_uri(root_uri_, path);
}

Json Session::workspace_edit(const std::vector<TextEdit>& edits) const {
    std::map<std::string, Json> by_file;
    for (const auto& [span, text] : edits)
        by_file[span.file].push_back({{"range", span.range}, {"newText", text}});
    Json result = abilities().versioned_edits ? Json::array() : Json::object();
    for (auto& [path, list] : by_file) {
        if (!abilities().versioned_edits) {
            result[uri_of(path)] = std::move(list);
            continue;
        }
        const auto open = documents_.find(path);
        const Json version = open != documents_.end() ? Json(open->second.version) : Json();
        result.push_back({{"textDocument", {{"uri", uri_of(path)}, {"version", version}}},
                          {"edits", std::move(list)}});
    }
    return {{abilities().versioned_edits ? "documentChanges" : "changes", std::move(result)}};
}

Json Session::code_actions(const std::string& path, Range range, const Json& kinds) {
    work();
    std::vector<CodeAction> actions;
    if (kinds.empty() || contains(kinds, "quickfix"))
        actions = quick_fixes(analysis(), *proofs_, marks_[path], path, range);
    if (contains(kinds, "source") || contains(kinds, "source.fixAll"))
        std::ranges::move(all_safe_fixes(analysis()), std::back_inserter(actions));
    Json list = Json::array();
    for (const auto& [title, kind, mark, is_safe, edits] : actions) {
        list.push_back({{"title", title},
                        {"kind", kind},
                        {"isPreferred", is_safe},
                        {"edit", workspace_edit(edits)}});
        if (mark != nullptr)
            list.back()["diagnostics"].push_back(
                diagnostic_of(*mark, abilities(), std::bind_front(&Session::uri_of, this)));
    }
    return list;
}

void Session::publish(const std::string& path) {
    Json notification = {{"uri", uri_of(path)}, {"diagnostics", Json::array()}};
    for (const Mark& mark : marks_[path]) {
        notification["diagnostics"].push_back(
            diagnostic_of(mark, abilities(), std::bind_front(&Session::uri_of, this)));
    }
    if (const auto open = documents_.find(path); open != documents_.end())
        notification["version"] = open->second.version;
    if (std::exchange(published_[path], notification) != notification)
        surroundings_.client.notify("textDocument/publishDiagnostics", std::move(notification));
}

void Session::publish_all() {
    std::set<std::string> paths;
    for (const auto& [path, document] : documents_) paths.insert(path);
    for (const auto& [path, notification] : published_) paths.insert(path);
    for (const auto& [path, marks] : marks_) {
        if (!marks.empty()) paths.insert(path);
    }
    for (const std::string& path : paths) publish(path);
}

}  // namespace shaderpack::lsp
