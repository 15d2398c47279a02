#include <set>

#include <fmt/core.h>

#include "compiler/pack/program_table.h"
#include "compiler/source/text.h"
#include "validator/rules/pack/rules.h"

namespace shaderpack {
namespace {

/// A program's file that has no code of its own.
struct Entry {
    const GraphFile* file;
    std::map<std::string_view, const Macro*> macros;
    std::vector<const GraphFile*> includes;

    std::string_view dimension_mark;  ///< That of its folder, if it defines it.

    std::string_view path() const { return file->source->path(); }
    const GraphFile* code() const { return includes.back(); }
    Place last_include() const { return file->source->place_of(file->includes.back().path); }
};

std::optional<Entry> read_entry(const GraphFile* file) {
    if (file == nullptr || !file->lexed || file->incomplete || file->includes.empty()) return {};
    Entry entry{file};
    for (const Step& step : file->lexed->steps) {
        const bool is_text = step.kind == Step::Kind::Text || step.kind == Step::Kind::Verbatim;
        if (is_text && step.begin != step.end) return {};
        if (step.kind == Step::Kind::Define) entry.macros[step.macro->name.text()] = step.macro;
    }
    for (const GraphFile::Include& include : file->includes)
        entry.includes.push_back(include.target);
    return entry;
}

bool have_same_value(const Macro& a, const Macro& b) {
    return std::ranges::equal(a.body, b.body, {}, &Token::symbol, &Token::symbol);
}

bool have_same_macros(const Entry& a, const Entry& b) {
    return std::ranges::equal(a.macros, b.macros, [](const auto& x, const auto& y) {
        return x.first == y.first && have_same_value(*x.second, *y.second);
    });
}

/// Whether two files give one stage the same code.
bool is_same_pass(const Entry& a, const Entry& b) {
    return &a != &b && a.code() == b.code() &&
           a.path().ends_with(b.path().substr(b.path().rfind('.')));
}

bool tests_for(const GraphFile& file, Symbol macro) {
    return file.lexed && std::ranges::any_of(file.lexed->steps, [&](const Step& step) {
               return step.is_conditional() &&
                      std::ranges::count(file.lexed->tokens_of(step), macro, &Token::symbol) > 0;
           });
}

/// Whether what an entry includes has a condition on a macro, and does not define it.
bool depends_on(const Entry& entry, Symbol macro) {
    std::vector<const GraphFile*> files = entry.includes;
    bool is_tested = false;
    for (std::size_t i = 0; i < files.size(); ++i) {
        for (const GraphFile::Include& include : files[i]->includes)
            add_once(files, include.target);
        if (!files[i]->lexed) continue;
        if (std::ranges::count(files[i]->lexed->macros, macro, &Macro::name) > 0) return false;
        // A file of settings has conditions for every program, whichever includes it.
        const bool is_own = files[i] == entry.code() || files[i]->option_lines.empty();
        is_tested |= is_own && tests_for(*files[i], macro);
    }
    return is_tested;
}

struct Folder {
    std::map<std::string, Entry, std::less<>> entries;  ///< By file name.
    std::map<std::string_view, double> shares;          ///< Of the entries, that define each macro.
    std::string_view mark;                              ///< The macro that names its dimension.

    double share_of(std::string_view macro) const {
        const auto found = shares.find(macro);
        return found != shares.end() ? found->second : 0;
    }
};

class DriftCheck {
public:
    DriftCheck(const Pack& pack, Diagnostics& diagnostics)
        : pack_(pack), diagnostics_(diagnostics) {
        for (const Dimension& dimension : pack.dimensions.dimensions) {
            if (!folders_.contains(dimension.folder)) read_folder(dimension.folder);
        }
        for (auto& [name, folder] : folders_) {
            find_mark(folder);
            for (auto& [file, entry] : folder.entries) {
                if (entry.macros.contains(folder.mark)) entry.dimension_mark = folder.mark;
            }
        }
    }

    void run() {
        for (const auto& [folder_name, folder] : folders_) {
            for (const auto& [name, entry] : folder.entries) {
                std::vector<const Entry*> siblings;
                for (const auto& [other_name, other] : folders_) {
                    const auto sibling = other.entries.find(name);
                    if (&other != &folder && sibling != other.entries.end())
                        siblings.push_back(&sibling->second);
                }
                if (!check_code(folder, entry, siblings) && !check_mark(folder, entry, siblings))
                    check_macros(folder, entry, siblings);
            }
        }
    }

private:
    void read_folder(const std::string& name) {
        Folder& folder = folders_[name];
        for (const std::string& path : program_files(pack_.files, name)) {
            if (auto entry = read_entry(pack_.graph.find(path)))
                folder.entries.emplace(path.substr(path.rfind('/') + 1), std::move(*entry));
        }
        for (const auto& [file, entry] : folder.entries) {
            for (const auto& [macro, definition] : entry.macros) ++folder.shares[macro];
        }
        for (auto& [macro, share] : folder.shares) share /= double(folder.entries.size());
    }

    /// The macro that at least half of the folder defines, and the other folders least.
    void find_mark(Folder& folder) const {
        double best = 0;
        for (const auto& [macro, share] : folder.shares) {
            double elsewhere = 0;
            for (const auto& [name, other] : folders_) {
                if (&other != &folder) elsewhere = std::max(elsewhere, other.share_of(macro));
            }
            if (share < 0.5 || share < 2 * elsewhere || share - elsewhere <= best) continue;
            best = share - elsewhere;
            folder.mark = folders_.size() > 1 ? macro : "";
        }
    }

    /// It includes what another program of its folder does, and not what the other dimensions do.
    bool check_code(const Folder& folder, const Entry& entry,
                    std::span<const Entry* const> siblings) {
        if (siblings.empty() || std::ranges::any_of(siblings, [&](const Entry* sibling) {
                return sibling->code() != siblings[0]->code() ||
                       contains(entry.includes, sibling->code()) ||
                       contains(sibling->includes, entry.code());
            }))
            return false;
        // A fragment stage that is written out in the folder needs a vertex stage to suit it.
        if (const std::string_view path = entry.path(); path.ends_with(".vsh")) {
            const std::string_view name = path.substr(path.rfind('/') + 1);
            if (!folder.entries.contains(fmt::format("{}.fsh", name.substr(0, name.rfind('.')))))
                return false;
        }
        const GraphFile* usual = siblings[0]->code();
        const auto twin = std::ranges::find_if(folder.entries, [&](const auto& each) {
            const Entry& other = each.second;
            return is_same_pass(other, entry) &&
                   (siblings.size() > 1 || have_same_macros(other, entry));
        });
        if (twin == folder.entries.end()) return false;
        // The twin must be in step with the other dimensions, or the folder has a plan of its own.
        for (const auto& [name, other] : folders_) {
            const auto same = other.entries.find(twin->first);
            if (same != other.entries.end() && same->second.code() != entry.code()) return false;
        }
        report(entry.last_include(), *siblings[0],
               Message("this includes `{}`, as {} does, but the other dimensions include `{}` here",
                       entry.file->includes.back().path, twin->first,
                       siblings[0]->file->includes.back().path),
               fmt::format("this program never runs {}", usual->source->path()),
               siblings[0]->file->includes.back().path);
        return true;
    }

    bool check_mark(const Folder& folder, const Entry& entry,
                    std::span<const Entry* const> siblings) {
        if (folder.mark.empty() || entry.macros.contains(folder.mark)) return false;
        const Entry& usual = std::ranges::find_if(folder.entries, [&](const auto& each) {
                                 return each.second.macros.contains(folder.mark);
                             })->second;
        const bool is_needed = depends_on(entry, Symbol::intern(folder.mark));
        for (const auto& [name, other] : folders_) {
            const auto wrong = entry.macros.find(other.mark);
            if (wrong == entry.macros.end() ||
                !(is_needed || depends_on(entry, wrong->second->name)))
                continue;
            report(pack_.sources.place(wrong->second->location, other.mark.size()), usual,
                   Message("this defines `{}`, but the rest of its folder defines `{}`", other.mark,
                           folder.mark),
                   "the program runs another dimension's code", folder.mark);
            return true;
        }
        if (!is_needed || siblings.empty() ||
            std::ranges::any_of(
                siblings, [](const Entry* sibling) { return sibling->dimension_mark.empty(); }))
            return false;
        report(entry.last_include(), usual,
               Message("this does not define `{}`, as the rest of its folder does", folder.mark),
               "the code that it includes tests for it");
        return true;
    }

    bool is_mark(std::string_view macro) const {
        return std::ranges::any_of(folders_,
                                   [&](const auto& each) { return each.second.mark == macro; });
    }

    /// A macro that every other dimension gives this program alike.
    void check_macros(const Folder& folder, const Entry& entry,
                      std::span<const Entry* const> siblings) {
        if (siblings.size() < 2) return;
        for (const auto& [name, macro] : siblings[0]->macros) {
            const auto has_it = [wanted = macro](const Entry* other) {
                const auto own = other->macros.find(wanted->name.text());
                return own != other->macros.end() && have_same_value(*own->second, *wanted);
            };
            if (has_it(&entry) || is_mark(name) ||
                !std::ranges::all_of(siblings, [&](const Entry* sibling) {
                    return has_it(sibling) && sibling->code() == entry.code();
                }))
                continue;
            // Another value is the dimension's own choice, unless it makes two programs the same.
            const auto own = entry.macros.find(name);
            if (own != entry.macros.end() &&
                std::ranges::any_of(folder.entries, [&](const auto& each) {
                    return is_same_pass(each.second, entry) && have_same_macros(each.second, entry);
                })) {
                report(pack_.sources.place(own->second->location, name.size()), *siblings[0],
                       Message("`{}` has another value here than in the other dimensions", name),
                       "that makes this program the same as another of its folder");
            } else if (own == entry.macros.end() && tests_for(*entry.code(), macro->name) &&
                       depends_on(entry, macro->name)) {
                report(
                    entry.last_include(), *siblings[0],
                    Message(
                        "this does not define `{}`, as the same file of the other dimensions does",
                        name),
                    "the code that it includes tests for it");
            }
        }
    }

    /// Files with one slip, such as the stages of a program, share a finding.
    void report(const Place& place, const Entry& other, Message message, std::string help,
                std::string_view mended = {}) {
        const auto [known, is_new] = reported_.try_emplace(message.hash(), diagnostics_.size());
        if (is_new) {
            diagnostics_.push_back(
                warning(Rule::DriftedDimension, place, std::move(message), std::move(help)));
            diagnostics_.back().related.push_back({"compare this one", other.last_include()});
            diagnostics_.back().cause =
                "the drift of " + place.file.substr(0, place.file.rfind('.'));
        }
        Diagnostic& diagnostic = diagnostics_[known->second];
        if (!is_new) diagnostic.related.push_back({"so does this one", place});
        if (mended.empty()) return;
        diagnostic.fix.edits.push_back({place, std::string(mended)});
        diagnostic.fix.title = "write it as the other files do";
    }

    const Pack& pack_;
    Diagnostics& diagnostics_;
    std::map<std::string, Folder> folders_;
    std::map<Hash, std::size_t> reported_;
};

}  // namespace

void check_drifted_dimensions(const Pack& pack, Diagnostics& diagnostics) {
    DriftCheck(pack, diagnostics).run();
}

}  // namespace shaderpack
