#include "renderer/debug/expression_watch.h"

#include <cstring>

#include <epoxy/gl.h>
#include <fmt/format.h>

#include "compiler/source/text.h"
#include "renderer/debug/pixel_history.h"
#include "renderer/debug/trials.h"
#include "renderer/gl/saved_storage.h"

namespace shaderpack {
namespace {

constexpr std::size_t most_records = 8192;

/// As watch_report.glsl has it.
struct WatchHeader {
    glm::uvec2 pixel{0};
    glm::uvec2 picture_size{0};
    std::uint32_t nearest = no_index;
    std::uint32_t is_searching = 0;
    std::uint32_t words = 0;
    std::uint32_t invocations = 0;  ///< For a picture: the tag of its values.
};

GlHandle make_watch_buffer(const WatchHeader& header, std::size_t words) {
    std::vector<std::byte> contents(sizeof(header) + words * sizeof(glm::uvec4));
    std::memcpy(contents.data(), &header, sizeof(header));
    return make_buffer(contents);
}

WatchHeader read_header(const GlHandle& buffer) {
    WatchHeader header;
    read_buffer(buffer, 0, std::as_writable_bytes(std::span(&header, 1)));
    return header;
}

std::vector<glm::uvec4> read_words(const GlHandle& buffer, std::size_t count) {
    std::vector<glm::uvec4> words(count);
    read_buffer(buffer, sizeof(WatchHeader), std::as_writable_bytes(std::span(words)));
    return words;
}

double number_of(std::uint32_t bits, Scalar scalar) {
    if (scalar == Scalar::Float) return std::bit_cast<float>(bits);
    return scalar == Scalar::Int ? static_cast<double>(static_cast<std::int32_t>(bits)) : bits;
}

void add_record(WatchedInvocation& invocation, WatchTag tag, const glm::uvec4& bits) {
    auto& turns = invocation.turns;
    const bool is_next_column = !turns.empty() && turns.back().size() == tag.expression + 1 &&
                                std::ssize(turns.back().back().components) < tag.columns * tag.size;
    if (!is_next_column) {
        if (tag.expression == 0) turns.emplace_back();
        turns.back().push_back({tag.scalar, tag.columns});
    }
    for (int lane = 0; lane < tag.size; ++lane)
        turns.back().back().components.push_back(number_of(bits[lane], tag.scalar));
}

}  // namespace

ExpressionWatch::ExpressionWatch(RenderSession& session, WatchPoint point,
                                 std::optional<ivec2> pixel, std::string pass)
    : session_(session), point_(std::move(point)), pixel_(pixel), pass_(std::move(pass)) {}

void ExpressionWatch::begin_frame() {
    invocations_.clear();
    nearest_.clear();
    canvas_size_ = ivec2(0);
    has_run_ = false;
}

void ExpressionWatch::before(const PassRun& run) {
    const Watcher& watcher = watcher_for(run.program);
    if (watcher.twin.gl && watcher.twin.writes_storage)
        pixel_ ? record(run, watcher) : paint(run, watcher);
}

void ExpressionWatch::after(const PassRun& run) {
    const Watcher& watcher = watcher_for(run.program);
    if (watcher.twin.gl && !watcher.twin.writes_storage)
        pixel_ ? record(run, watcher) : paint(run, watcher);
}

const ExpressionWatch::Watcher& ExpressionWatch::watcher_for(const LinkedProgram& linked) {
    const auto [known, is_new] = watchers_.try_emplace(&linked);
    if (is_new && !linked.is_stand_in && (pass_.empty() || pass_ == linked.name))
        known->second = make_watcher(linked);
    has_run_ |= known->second.twin.gl != nullptr;
    return known->second;
}

ExpressionWatch::Watcher ExpressionWatch::make_watcher(const LinkedProgram& linked) {
    PackPrograms& programs = session_.programs();
    const Pack& original = *programs.configuration().pack;
    const std::optional<std::string> text =
        text_with_watch(programs.lowered(linked), point_, original.sources);
    if (!text) return {};
    std::shared_ptr<OpenPack>& open = packs_[*text];
    if (!open) {
        PackFiles files = original.files;
        files.add_text(point_.file, *text);
        open = std::make_shared<OpenPack>(std::move(files), original.environment);
    }
    const Configuration configuration(open->pack, programs.configuration().settings);
    const ProgramSet set = list_programs(configuration, programs.folder());
    const Program& program =
        set.programs[linked.pass.program - programs.plan().programs.programs.data()];
    const ParsedProgram parsed = open->frontend.parse(configuration, program);
    Diagnostics faults;
    for (const auto& stage : parsed)
        faults.insert(faults.end(), stage->diagnostics.begin(), stage->diagnostics.end());
    const std::vector<StageTree> lowered =
        open->frontend.lower(parsed, configuration, program, linked.patch, faults);
    const auto refuse = [&](const std::string& why) {
        if (refusal_.empty()) refusal_ = fmt::format("in {}, {}", linked.name, why);
        return Watcher();
    };
    const std::optional<Stage> stage = watched_stage(lowered);
    if (!stage) {
        const auto first = std::ranges::find(faults, Severity::Error, &Diagnostic::severity);
        return refuse(first != faults.end() ? first->message.text() : "that is no expression");
    }
    if (!pixel_ && *stage != Stage::Fragment && *stage != Stage::Compute)
        return refuse("that line is not in a fragment or compute stage, so it has no picture");
    SyntaxStore store;
    Watcher watcher{programs.compiler().link_twin(add_watch_report(lowered, store)), *stage};
    if (watcher.twin.gl) return watcher;
    const bool is_other_type = has_text(watcher.twin.refusal, "shaderpack_watch");
    return refuse(is_other_type ? "that is not a scalar, a vector or a matrix"
                                : watcher.twin.refusal);
}

void ExpressionWatch::record(const PassRun& run, const Watcher& watcher) {
    const ivec2 area = area_of(run).x > 0 ? area_of(run) : screen_size();
    WatchHeader header{.pixel = texel_under(pixel_.value_or(ivec2(0)), screen_size(), area)};
    const GLuint program = watcher.twin.gl->handle.id();
    glProgramUniform4ui(program, glGetUniformLocation(program, "shaderpack_target"), header.pixel.x,
                        header.pixel.y, area.x, area.y);
    const auto rehearse = [&] {
        GlHandle buffer = make_watch_buffer(header, 2 * most_records);
        glBindBufferBase(GL_SHADER_STORAGE_BUFFER, first_own_binding, buffer.id());
        run.rehearse(watcher.twin);
        return buffer;
    };
    const bool is_fragment = watcher.stage == Stage::Fragment;
    if (!is_fragment) {
        header.is_searching = 1;
        header.nearest = read_header(rehearse()).nearest;
        header.is_searching = 0;
        // A pass can be many draws, such as one for each mob.
        std::uint32_t& nearest = nearest_.try_emplace(run.program.name, no_index).first->second;
        if (header.nearest >= nearest) return;
        nearest = header.nearest;
        std::erase_if(invocations_,
                      [&](const WatchedInvocation& each) { return each.pass == run.program.name; });
    }
    const GlHandle buffer = rehearse();
    const std::size_t written = read_header(buffer).words;
    const bool is_full = written > 2 * most_records;
    const std::vector<glm::uvec4> words = read_words(buffer, std::min(written, 2 * most_records));
    std::map<std::uint32_t, WatchedInvocation> found;
    for (std::size_t word = 0; word < words.size(); word += 2) {
        WatchedInvocation& invocation =
            found
                .try_emplace(
                    words[word].x,
                    WatchedInvocation{
                        run.program.name, run.fallback_for(), watcher.stage, !is_full, {}, is_full})
                .first->second;
        if (words[word].y != 0) {
            add_record(invocation, WatchTag(words[word].y), words[word + 1]);
        } else {
            invocation.is_discarded = invocation.is_cut_short = false;
        }
    }
    for (auto& [number, invocation] : found) {
        if (!is_fragment && invocation.is_discarded) continue;
        invocations_.push_back(std::move(invocation));
        // Triangles share their vertices, which can then run twice.
        if (!is_fragment) break;
    }
}

void ExpressionWatch::paint(const PassRun& run, const Watcher& watcher) {
    const ivec2 area = area_of(run).x > 0 ? area_of(run) : screen_size();
    if (std::exchange(canvas_size_, area) != area)
        canvas_ = make_watch_buffer({.picture_size = area}, std::size_t{1} * area.x * area.y);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, first_own_binding, canvas_.id());
    run.rehearse(watcher.twin);
}

FloatImage ExpressionWatch::picture() const {
    FloatImage image(canvas_size_.x, canvas_size_.y);
    if (image.pixels.empty()) return image;
    const WatchTag tag(read_header(canvas_).invocations);
    const std::vector<glm::uvec4> words = read_words(canvas_, image.pixels.size());
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) {
            const glm::uvec4& bits = words[(image.height - 1 - y) * image.width + x];
            for (int lane = 0; lane < 4; ++lane)
                image.at(x, y)[lane] =
                    static_cast<float>(number_of(bits[tag.size == 1 ? 0 : lane], tag.scalar));
        }
    }
    return image;
}

std::string ExpressionWatch::problem() const {
    if (has_run_) return {};
    if (!refusal_.empty())
        return fmt::format("cannot watch that at {}:{}: {}", point_.file, point_.line, refusal_);
    return fmt::format(
        "{} has a statement at {}:{}; it may be outside a function, left out by an `#if`, or in "
        "code that this scene does not use",
        pass_.empty() ? "no pass of this frame" : fmt::format("no pass called `{}`", pass_),
        point_.file, point_.line);
}

}  // namespace shaderpack
