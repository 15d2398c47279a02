#include "compiler/source/text.h"
#include "preview/panels/panels.h"

namespace shaderpack::preview {
namespace {

/// The line without its indentation, with the place underlined.
void quote_line(const Place& place, ImU32 tint) {
    std::string line = place.line_text;
    std::ranges::replace(line, '\t', ' ');
    const std::size_t indent = std::min<std::size_t>(line.find_first_not_of(' '), place.column - 1);
    code(line.substr(std::min(indent, line.size())));
    const float advance = code_advance();
    const vec2 start(
        ImGui::GetItemRectMin().x + advance * static_cast<float>(place.column - 1 - indent),
        ImGui::GetItemRectMax().y);
    const vec2 length(advance * static_cast<float>(std::max(place.length, 1U)), 0);
    ImGui::GetWindowDrawList()->AddLine(to_im(start), to_im(start + length), tint, em(0.12F));
}

void show_diagnostic(Desk& desk, const std::filesystem::path& pack, const Diagnostic& diagnostic) {
    const bool is_error = diagnostic.severity == Severity::Error;
    const ImU32 tint = is_error ? color::error : color::warning;
    const Place& place = diagnostic.place;
    ImGui::BeginGroup();
    paragraph(fmt::format("{}[{}]: {}", is_error ? "error" : "warning", rule_name(diagnostic.rule),
                          diagnostic.message.text()),
              tint);
    if (!place.file.empty()) link(place_name(place));
    if (place.line > 0) quote_line(place, tint);
    if (!diagnostic.help.empty()) paragraph("help: " + diagnostic.help, color::dim);
    ImGui::EndGroup();
    if (!place.file.empty()) {
        hint("Click to open this in your editor");
        if (ImGui::IsItemClicked()) desk.open_place(pack, place);
    }
    for (const Related& related : diagnostic.related) {
        if (link(related.message + ": " + place_name(related.place)))
            desk.open_place(pack, related.place);
    }
    ImGui::Separator();
}

}  // namespace

void fault_overlay(Desk& desk, const Box& picture, bool shows_warnings) {
    const std::vector<Subject> subjects = desk.order().subjects;
    const auto outcomes = std::span(desk.outcome.subjects)
                              .first(std::min(subjects.size(), desk.outcome.subjects.size()));
    const bool is_faulty =
        !desk.scene_failure.empty() || std::ranges::any_of(outcomes, &SubjectOutcome::is_faulty);
    const Diagnostics& wrong_values = desk.outcome.inspected->faults;
    if (!is_faulty && !shows_warnings && wrong_values.empty()) return;

    const float width = std::min(picture.size.x - em(2), em(56));
    ImGui::SetNextWindowSizeConstraints({0, 0}, {width, picture.size.y * 0.6F});
    overlay("faults", {picture.corner + em(1), {width, 0}}, [&] {
        const auto show_failure = [](const std::string& failure) {
            if (!failure.empty()) paragraph("error: " + failure, color::error);
        };
        show_failure(desk.scene_failure);
        if (!is_faulty && !shows_warnings) {
            for (const Diagnostic& each : wrong_values)
                show_diagnostic(desk, desk.setup.pack, each);
            return;
        }
        for (std::size_t index = 0; index < outcomes.size(); ++index) {
            const SubjectOutcome& outcome = outcomes[index];
            if (index > 0 && outcome.is_faulty()) text("Left of the wipe:");
            show_failure(outcome.failure);
            for (const Diagnostic& each : is_faulty ? outcome.errors : outcome.warnings)
                show_diagnostic(desk, subjects[index].pack, each);
        }
        text(!is_faulty ? "Click the count below to put these away."
             : !outcomes.empty() && outcomes[0].picture
                 ? "This is the last good picture. The next save is tried at once."
                 : "The next save is tried at once.",
             color::dim);
    });
}

}  // namespace shaderpack::preview
