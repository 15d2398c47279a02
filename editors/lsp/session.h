#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <stop_token>
#include <string>

#include "compiler/backend/proofs.h"
#include "editors/lsp/abilities.h"
#include "editors/lsp/mailbox.h"
#include "editors/lsp/marks.h"
#include "editors/lsp/pack_folder.h"
#include "editors/lsp/quick_fixes.h"

namespace shaderpack::lsp {

/// What the sessions of one server share.
struct Surroundings {
    Client client;
    Request request;
    bool dims_inactive = true;
    Abilities abilities;
    Mailbox inbox;       ///< For the server's own thread, which alone uses everything else here.
    Mailbox background;  ///< For the thread that runs full checks.
};

struct Document {
    std::string uri;
    std::string text;
    std::int64_t version = 0;
};

/// One pack that has files open in the editor. An edit gets a quick check at once, and a full one
/// in the background after a pause.
class Session {
public:
    Session(Surroundings& surroundings, const std::filesystem::path& root, std::string root_uri);
    ~Session() { running_.request_stop(); }
    Session(const Session&) = delete;

    const std::map<std::string, Document>& documents() const { return documents_; }
    /// Opens or changes a file.
    void update(const std::string& path, Document document);
    /// After the last one, nothing is left on show.
    void close(const std::string& path);
    /// Call when the settings change.
    void invalidate(Clock::duration pause = {});
    void look_at_disk();

    /// Does what is due, and returns when more will be.
    Clock::time_point work();
    /// Whether what is published is the full check of the current text.
    bool is_settled() const { return is_settled_; }

    /// Throws if the pack cannot be loaded.
    Analysis& analysis();
    std::string uri_of(const std::string& path) const;
    /// With every mod, so that it has all the pack's files. Throws if the pack cannot be loaded.
    Analysis& whole_analysis();
    const Abilities& abilities() const { return surroundings_.abilities; }
    Json workspace_edit(const std::vector<TextEdit>& edits) const;
    /// `kinds` are those that the editor wants; none for the usual ones.
    Json code_actions(const std::string& path, Range range, const Json& kinds);
    /// Shows it on every open file, until the next change.
    void report_failure(const std::string& reason);

private:
    void check_edit(const std::string& path, std::uint32_t line);
    void start_full_check();
    void finish_full_check(const std::vector<Finding>& findings,
                           const std::vector<Finding>& uncalled, const ActiveCode& active);
    /// Runs `step`, and shows whatever it throws on every open file.
    void attempt(const std::function<void()>& step);
    void publish(const std::string& path);
    void publish_all();

    Surroundings& surroundings_;
    std::string root_uri_;
    PackFolder folder_;
    std::map<std::string, Document> documents_;
    std::optional<Analysis> analysis_;
    std::optional<Analysis> whole_analysis_;
    std::string preferred_stage_;

    /// All that outlives a revision, since the checker's other caches point into one.
    std::shared_ptr<ProofLog> proofs_ = std::make_shared<ProofLog>();
    std::size_t revisions_ = 0;

    std::map<std::string, std::uint32_t> edited_lines_;  ///< Those that await a quick check.
    std::optional<Clock::time_point> full_check_due_;
    Clock::time_point disk_due_;
    std::stop_source running_;
    bool is_settled_ = false;

    std::map<std::string, Marks> marks_;
    std::map<std::string, Json> published_;  ///< The last notification for each file.
};

}  // namespace shaderpack::lsp
