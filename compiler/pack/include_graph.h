#pragma once

#include <deque>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "compiler/findings/diagnostic.h"
#include "compiler/preprocess/lexer.h"
#include "compiler/source/pack_files.h"

namespace shaderpack {

class Loader;

/// A GLSL file that a program reaches.
struct GraphFile {
    struct Include {
        std::size_t line;       ///< From 0.
        std::string_view path;  ///< As written.
        GraphFile* target;      ///< Null if it is missing or would close a cycle.
    };

    const SourceFile* source = nullptr;
    std::vector<Include> includes;
    std::vector<MarkedLine> option_lines;
    /// It or something that it includes lacks a file, so compiling it would only add false errors.
    bool incomplete = false;
    std::unique_ptr<LexedFile> lexed;
    std::unique_ptr<LexedFile> lexed_in_comment;
};

/// The files reached from a pack's programs. Iris follows every `#include` line before it looks at
/// conditions or comments, so the graph is the same under all settings.
class IncludeGraph {
public:
    /// Reads `roots` and all that they include. Reports missing files, cycles and bad encodings.
    void load(std::span<const std::string> roots, const PackFiles& files, const Loader& loader,
              SourceMap& sources, Diagnostics& diagnostics, unsigned threads);

    /// Call once the options' lines are marked.
    void lex(unsigned threads);

    /// In the order that they were found.
    std::deque<GraphFile>& files() { return files_; }
    const std::deque<GraphFile>& files() const { return files_; }

    /// By path from the pack's root; null if the file is not in the graph.
    const GraphFile* find(std::string_view path) const;

private:
    class Builder;

    std::deque<GraphFile> files_;
    std::map<std::string, GraphFile*, std::less<>> by_path_;
    std::vector<GraphFile*> roots_;
};

}  // namespace shaderpack
