#pragma once

#include <map>
#include <string>

#include "editors/lsp/session.h"

namespace shaderpack::lsp {

struct OpenFile {
    Session* session;
    std::string path;  ///< From the pack's root.
};

/// Applies the `contentChanges` of a notification.
void apply_changes(std::string& text, const Json& changes);

/// What the command line chose, for a worker's `take_briefing`.
Json briefing_of(const Request& request);

/// The editor's open files, sorted into the packs that they belong to.
class Workspace {
public:
    explicit Workspace(Surroundings& surroundings)
        : surroundings_(surroundings), command_line_(surroundings.request) {}

    /// Applies the editor's settings over the command line's. Throws if one has the wrong type.
    void configure(const Json& settings);

    void take_briefing(const Json& briefing);
    /// Opens files without checking them, since they crashed the last worker.
    void reopen_after_crash(const Json& files);
    /// Of the packs that have files open, or else of the one at the editor's root.
    Json symbols(std::string_view query, const std::string& root_uri);

    void open(Document document);
    void change(const std::string& uri, std::int64_t version, const Json& changes);
    void close(const std::string& uri);
    /// Also looks again for the pack of each file that had none.
    void look_at_disk();
    /// Forgets every file and cancels all work.
    void abandon();

    /// Null unless the file is open and in a pack.
    const OpenFile* find(const std::string& uri) const;

    /// As for `Session`.
    Clock::time_point work();
    bool is_settled() const;

private:
    Surroundings& surroundings_;
    Request command_line_;
    std::map<std::filesystem::path, Session> sessions_;
    std::map<std::string, OpenFile> in_packs_;
    std::map<std::string, Document> elsewhere_;
};

}  // namespace shaderpack::lsp
