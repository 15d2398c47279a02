#include "editors/lsp/navigation.h"

#include "editors/lsp/referent.h"

namespace shaderpack::lsp {
namespace {

const GraphFile* included_at(const Cursor& cursor) {
    if (cursor.file == nullptr) return nullptr;
    const Location line = cursor.location_of(cursor.line);
    for (const GraphFile::Include& include : cursor.file->includes) {
        const Location path = cursor.file->source->location_of(include.path);
        if (line <= path && path <= line + cursor.line.size()) return include.target;
    }
    return nullptr;
}

std::vector<Span> lines_including(Analysis& analysis, const GraphFile& target) {
    std::vector<Span> spans;
    for (const GraphFile& file : analysis.pack.graph.files()) {
        for (const GraphFile::Include& include : file.includes) {
            if (include.target != &target) continue;
            spans.push_back(analysis.texts.span_of(file.source->location_of(include.path),
                                                   include.path.size()));
        }
    }
    return spans;
}

}  // namespace

std::vector<Span> find_definitions(Analysis& analysis, const Cursor& cursor) {
    if (const GraphFile* file = included_at(cursor)) return {{file->source->path()}};
    const Referent referent(analysis, cursor);
    std::vector<Span> spans;
    for (const Mention& mention : referent.mentions) {
        if (mention.is_definition) spans.push_back(mention.span);
    }
    for (const Location place : referent.meaning.definitions)
        spans.push_back(analysis.texts.span_of(place, referent.name.size()));
    return spans;
}

std::vector<Span> find_references(Analysis& analysis, const Cursor& cursor, bool with_definitions) {
    if (const GraphFile* file = included_at(cursor)) return lines_including(analysis, *file);
    const Referent referent(analysis, cursor);
    std::vector<Span> spans;
    for (const Location place : referent.places) {
        if (with_definitions || !referent.meaning.definitions.contains(place))
            spans.push_back(analysis.texts.span_of(place, referent.name.size()));
    }
    for (const Mention& mention : referent.mentions) {
        if (with_definitions || !mention.is_definition) spans.push_back(mention.span);
    }
    return spans;
}

}  // namespace shaderpack::lsp
