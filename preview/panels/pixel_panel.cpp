#include "compiler/source/text.h"
#include "preview/panels/panels.h"

namespace shaderpack::preview {
namespace {

ImU32 tint_for(const ShaderValue& value) {
    return value.is_finite() ? color::text : color::error;
}

/// Lines break only between numbers, which Dear ImGui would cut at their points.
void show_value(std::string_view name, const ShaderValue& value) {
    const auto room = static_cast<std::size_t>(ImGui::GetContentRegionAvail().x / code_advance());
    const std::string whole = value.text();
    std::string line = fmt::format("{} =", name);
    for (const std::string_view word : split_words(whole)) {
        if (line.size() + word.size() >= room) code(std::exchange(line, " "), tint_for(value));
        (line += ' ') += word;
    }
    code(line, tint_for(value));
}

void swatch(const ShaderValue& value) {
    vec4 tint(0, 0, 0, 1);
    for (std::size_t lane = 0; lane < 3 && !value.components.empty(); ++lane)
        tint[static_cast<int>(lane)] =
            static_cast<float>(value.components[std::min(lane, value.components.size() - 1)]);
    const Rgba shown = value.is_finite() ? to_rgba(tint) : nan_mark;
    const vec2 corner = to_vec(ImGui::GetCursorScreenPos());
    ImGui::GetWindowDrawList()->AddRectFilled(to_im(corner), to_im(corner + em(1)),
                                              IM_COL32(shown.r, shown.g, shown.b, 255), em(0.15F));
    ImGui::Dummy({em(1), em(1)});
    ImGui::SameLine();
}

/// In columns, and in full under the pointer.
void show_write(const PixelWrite& write) {
    swatch(write.value);
    if (write.value.scalar != Scalar::Float) return show_value(write.buffer, write.value);
    std::string line = fmt::format("{:<10}", write.buffer);
    for (const double component : write.value.components)
        line += fmt::format(" {:>8.4g}", component);
    code(line, tint_for(write.value));
    hint(fmt::format("texel {},{}: {}", write.texel.x, write.texel.y, write.value.text()));
}

void show_invocations(const Inspected& inspected) {
    const std::vector<std::string>& expressions = inspected.watch.expressions;
    if (inspected.invocations.empty()) text("The line does not run for this pixel.", color::dim);
    for (const WatchedInvocation& invocation : inspected.invocations) {
        text(fmt::format("{}, {} stage{}", invocation.pass, info(invocation.stage).name,
                         invocation.is_discarded ? ", discarded" : ""),
             color::accent);
        for (std::size_t turn = 0; turn < invocation.turns.size(); ++turn) {
            const std::string number =
                invocation.turns.size() > 1 ? fmt::format("{}: ", turn + 1) : "";
            for (std::size_t index = 0; index < invocation.turns[turn].size(); ++index)
                show_value(number + expressions[index], invocation.turns[turn][index]);
        }
        if (invocation.is_cut_short) text("It ran more often than this.", color::dim);
    }
}

}  // namespace

void PixelPanel::draw_history(Desk& desk) {
    const Inspected& inspected = *desk.outcome.inspected;
    if (!desk.spot)
        return paragraph("Click a pixel of the picture to see what each pass wrote there.",
                         color::dim);
    ImGui::BeginChild("history", {0, 0}, false, ImGuiWindowFlags_HorizontalScrollbar);
    std::map<std::string, int> runs;
    for (const PixelEvent& event : inspected.history) {
        ImGui::PushID(fmt::format("{} {}", event.pass, ++runs[event.pass]).c_str());
        ImGui::PushStyleColor(ImGuiCol_Text, color::accent);
        const bool is_open =
            ImGui::TreeNodeEx(event.pass.c_str(), ImGuiTreeNodeFlags_NoTreePushOnOpen |
                                                      ImGuiTreeNodeFlags_SpanAvailWidth);
        ImGui::PopStyleColor();
        for (const PixelWrite& write : event.writes) show_write(write);
        if (is_open) {
            ImGui::Indent(em(1.5F));
            if (!event.file.empty() && link("Watch values in " + event.file)) {
                file_ = event.file;
                shows_watch_ = true;
            }
            for (const auto& [name, value] : event.uniforms) show_value(name, value);
            ImGui::Unindent(em(1.5F));
        }
        ImGui::PopID();
    }
    ImGui::EndChild();
}

void PixelPanel::draw_source(Desk& desk, const GraphFile& file) {
    const std::vector<std::string_view>& lines = file.source->lines();
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(lines.size()));
    while (clipper.Step()) {
        for (auto index = static_cast<std::uint32_t>(clipper.DisplayStart);
             std::cmp_less(index, clipper.DisplayEnd); ++index) {
            const auto include = std::ranges::find(file.includes, index, &GraphFile::Include::line);
            const GraphFile* target = include != file.includes.end() ? include->target : nullptr;
            const bool is_chosen =
                desk.watch.file == file.source->path() && desk.watch.line == index + 1;
            if (ImGui::Selectable(fmt::format("##{}", index).c_str(), is_chosen)) {
                if (target != nullptr) {
                    file_ = target->source->path();
                } else {
                    desk.watch = {file.source->path(), index + 1, desk.watch.expressions};
                }
            }
            ImGui::SameLine(0, 0);
            code(fmt::format("{:>4} ", index + 1), color::dim);
            ImGui::SameLine(0, 0);
            code(lines[index], target != nullptr ? color::accent : color::text);
        }
    }
}

void PixelPanel::draw_files(Desk& desk, const IncludeGraph& graph) {
    ImGui::SetNextItemWidth(-FLT_MIN);
    ImGui::InputTextWithHint("##file", "Part of a file's name", &file_,
                             ImGuiInputTextFlags_AutoSelectAll);
    const GraphFile* open = graph.find(file_);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2(0, em(0.1F)));
    ImGui::BeginChild(open != nullptr ? file_.c_str() : "files",
                      {0, ImGui::GetContentRegionAvail().y * 0.55F}, true,
                      ImGuiWindowFlags_HorizontalScrollbar);
    if (open != nullptr) {
        draw_source(desk, *open);
    } else {
        const std::string wanted = to_lower(file_);
        for (const auto& [path, entry] : desk.menu()->pack().files.entries()) {
            if (graph.find(path) != nullptr && has_text(to_lower(path), wanted) && link(path))
                file_ = path;
        }
    }
    ImGui::EndChild();
    ImGui::PopStyleVar();
}

void PixelPanel::draw_watch(Desk& desk) {
    if (desk.menu() == nullptr) return;
    draw_files(desk, desk.menu()->pack().graph);
    if (desk.watch.line == 0)
        return paragraph("Choose a file, and click the line before which to look.", color::dim);

    const Place place{desk.watch.file, desk.watch.line};
    if (link("Before " + place_name(place))) desk.open_place(desk.setup.pack, place);
    ImGui::SetNextItemWidth(-FLT_MIN);
    ImGui::InputTextWithHint("##expressions", "Expressions, with ; between them", &expressions_);
    if (ImGui::IsItemDeactivatedAfterEdit()) {
        desk.watch.expressions.clear();
        for (const std::string_view part : split(expressions_, ';')) {
            if (!trim(part).empty()) desk.watch.expressions.emplace_back(trim(part));
        }
    }
    ImGui::Checkbox("Show the last one as the picture", &desk.shows_watch);

    const Inspected& inspected = *desk.outcome.inspected;
    if (desk.watch.expressions.empty() || inspected.watch != desk.watch) return;
    ImGui::BeginChild("values");
    if (!inspected.problem.empty()) {
        paragraph(inspected.problem, color::warning);
    } else if (desk.shows_watch) {
        value_fields(desk.watch_view, inspected, desk.pointed);
    } else if (!desk.spot) {
        text("Click a pixel of the picture.", color::dim);
    } else {
        show_invocations(inspected);
    }
    ImGui::EndChild();
}

void PixelPanel::draw(Desk& desk) {
    if (toggle_button("History", !shows_watch_)) shows_watch_ = false;
    ImGui::SameLine(0, em(0.2F));
    if (toggle_button("Watch", shows_watch_)) shows_watch_ = true;
    if (const std::optional<ivec2>& pixel = desk.outcome.inspected->pixel) {
        ImGui::SameLine(0, em(1));
        text(fmt::format("pixel {},{}", pixel->x, pixel->y), color::dim);
    }
    ImGui::Separator();
    shows_watch_ ? draw_watch(desk) : draw_history(desk);
}

}  // namespace shaderpack::preview
