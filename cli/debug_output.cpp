#include "cli/debug_output.h"

#include <fmt/core.h>

#include "compiler/source/text.h"

namespace shaderpack {
namespace {

std::string pass_text(const std::string& pass, const std::string& fallback_for) {
    return fallback_for.empty() ? pass : fmt::format("{} for {}", pass, fallback_for);
}

Json text_or_null(const std::string& text) {
    return text.empty() ? Json() : Json(text);
}

std::string uniform_lines(const std::map<std::string, ShaderValue>& uniforms,
                          std::string_view indent) {
    std::string text;
    for (const auto& [name, value] : uniforms)
        text += fmt::format("{}{} = {}\n", indent, name, value.text());
    return text;
}

}  // namespace

Json numbers_json(std::span<const double> numbers) {
    Json list = Json::array();
    for (const double number : numbers)
        list.push_back(std::isfinite(number)
                           ? Json(number)
                           : Json(std::isnan(number) ? "nan" : fmt::format("{}", number)));
    return list;
}

std::string history_text(std::span<const PixelEvent> events, const vec3& shown) {
    std::map<std::string, ShaderValue> shared;
    for (const PixelEvent& event : events)
        shared.insert(event.uniforms.begin(), event.uniforms.end());
    std::erase_if(shared, [&](const auto& entry) {
        return std::ranges::any_of(events, [&](const PixelEvent& event) {
            const auto own = event.uniforms.find(entry.first);
            return own != event.uniforms.end() && own->second.text() != entry.second.text();
        });
    });
    std::string text;
    for (PixelEvent event : events) {
        text += fmt::format("{}  ({})\n", pass_text(event.pass, event.fallback_for),
                            event.file.empty() ? "the game's own program" : printable(event.file));
        for (const PixelWrite& write : event.writes)
            text += fmt::format("  {:<14}{}{}\n", write.buffer + ' ', write.value.text(),
                                write.value.is_finite() ? "" : "  <- not finite");
        std::erase_if(event.uniforms,
                      [&](const auto& entry) { return shared.contains(entry.first); });
        text += uniform_lines(event.uniforms, "  with ");
    }
    text += fmt::format("on screen       {}\n",
                        ShaderValue{.components = {shown.r, shown.g, shown.b}}.text());
    return shared.empty() ? text : text + "\nuniforms\n" + uniform_lines(shared, "  ");
}

Json history_json(std::span<const PixelEvent> events) {
    Json passes = Json::array();
    for (const PixelEvent& event : events) {
        Json writes = Json::array();
        for (const PixelWrite& write : event.writes)
            writes.push_back({{"buffer", write.buffer},
                              {"texel", {write.texel.x, write.texel.y}},
                              {"value", numbers_json(write.value.components)}});
        Json uniforms = Json::object();
        for (const auto& [name, value] : event.uniforms)
            uniforms[name] = numbers_json(value.components);
        passes.push_back({{"pass", event.pass},
                          {"fallback_for", text_or_null(event.fallback_for)},
                          {"file", text_or_null(event.file)},
                          {"writes", writes},
                          {"uniforms", uniforms}});
    }
    return passes;
}

std::string watch_text(std::span<const WatchedInvocation> invocations, const WatchPoint& point) {
    std::string text;
    for (const WatchedInvocation& invocation : invocations) {
        text += fmt::format("{}, {} stage{}\n", pass_text(invocation.pass, invocation.fallback_for),
                            info(invocation.stage).name,
                            invocation.is_discarded ? ", later discarded" : "");
        for (std::size_t turn = 0; turn < invocation.turns.size(); ++turn) {
            const std::string label =
                invocation.turns.size() > 1 ? fmt::format("turn {}: ", turn + 1) : "";
            for (std::size_t index = 0; index < invocation.turns[turn].size(); ++index)
                text += fmt::format("  {:<{}}{} = {}\n", index == 0 ? label : "", label.size(),
                                    printable(point.expressions[index]),
                                    invocation.turns[turn][index].text());
        }
        if (invocation.is_cut_short) text += "  and more turns than there is room for\n";
    }
    return text;
}

Json watch_json(std::span<const WatchedInvocation> invocations, const WatchPoint& point) {
    Json list = Json::array();
    for (const WatchedInvocation& invocation : invocations) {
        Json turns = Json::array();
        for (const std::vector<ShaderValue>& turn : invocation.turns) {
            Json& values = turns.emplace_back(Json::object());
            for (std::size_t index = 0; index < turn.size(); ++index)
                values[point.expressions[index]] = numbers_json(turn[index].components);
        }
        list.push_back({{"pass", invocation.pass},
                        {"fallback_for", text_or_null(invocation.fallback_for)},
                        {"stage", info(invocation.stage).name},
                        {"discarded", invocation.is_discarded},
                        {"cut_short", invocation.is_cut_short},
                        {"turns", turns}});
    }
    return list;
}

}  // namespace shaderpack
