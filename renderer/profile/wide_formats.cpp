#include <bit>

#include "compiler/frame/buffers.h"
#include "compiler/source/text.h"
#include "renderer/gl/framebuffer.h"
#include "renderer/pipeline/screen_passes.h"
#include "renderer/profile/waste_finders.h"

namespace shaderpack {
namespace {

/// Gives a buffer only the values that another format could hold, or with none only zeros.
class Narrowing : public Observer {
public:
    Narrowing(std::string buffer, const TextureFormat* format)
        : buffer_(std::move(buffer)), format_(format) {}

    void after(const PassRun& run) override {
        for (const Texture* output : run.outputs) {
            if (output->name() != buffer_) continue;
            memory_barrier();
            if (format_ == nullptr) return output->clear(vec4(0));
            if (!narrow_) narrow_.emplace(buffer_, *format_, ivec2(output->size()));
            blit(*output, *narrow_);
            blit(*narrow_, *output);
        }
    }

private:
    std::string buffer_;
    const TextureFormat* format_;
    std::optional<Texture> narrow_;
};

/// As a GPU stores it.
int padded_bytes(const TextureFormat& format) {
    return static_cast<int>(std::bit_ceil<unsigned>(format.bytes));
}

/// The format with so many channels of a kind such as "16F"; null if there is none.
const TextureFormat* format_with(int channels, std::string_view kind) {
    return find_named(texture_formats(),
                      fmt::format("{}{}", std::string_view("RGBA", channels), kind));
}

struct FormatChoice {
    Waste waste;
    double traffic = 0;  ///< The milliseconds that its bytes take.
    const TextureFormat* present;
    const TextureFormat* exact = nullptr;     ///< With only the channels that are read.
    std::vector<const TextureFormat*> lossy;  ///< Widest first.
};

double traffic_of(const WasteSearch& search, TextureId buffer, std::vector<std::string>& passes) {
    double time = 0;
    for (const CountedProgram* counted : search.counter.counted()) {
        const PassProfile* pass = search.profile.find(*counted);
        if (pass == nullptr) continue;
        const PassModel& model = *counted->model;
        Work work = contains(counted->program->pass.targets, buffer)
                        ? model.work_of_writing(buffer, counted->load)
                        : Work();
        for (dataflow::Id id = 0; id < model.live.size(); ++id) {
            if (model.live[id] && model.graph[id].op == dataflow::Op::Fetch &&
                model.texture_named(model.graph[id].name) == buffer)
                work += Work(Effort::FetchedByte, counted->work_of(id)[Effort::FetchedByte]);
        }
        if (work != Work()) add_once(passes, pass->name);
        time += pass->pace() * work.milliseconds();
    }
    return time;
}

std::optional<FormatChoice> choices_for(const WasteSearch& search, TextureId id) {
    const FramePlan& plan = search.programs.plan();
    const PlannedBuffer buffer = describe_buffer(plan, id);
    const ConstDirective* declared = plan.directives.find(buffer.name + "Format");
    unsigned read = id.index == 0 && plan.programs.find("final") == nullptr ? 7 : 0;
    for (const auto& [pass, access] : search.accesses) {
        // An image's format is also written in its declaration.
        if (contains(access.images_written, id)) return std::nullopt;
        if (access.channels_read.contains(id)) read |= access.channels_read.at(id);
    }
    if (read == 0 || declared == nullptr) return std::nullopt;

    const TextureFormat& present = *buffer.format;
    // The alpha of a format without one is not stored.
    const int channels = std::bit_width(read & ((1U << present.components) - 1));
    const std::string_view kind =
        present.name.substr(std::min<std::size_t>(present.components, present.name.size()));
    if (channels == 0 || format_with(present.components, kind) != &present) return std::nullopt;
    const Place place = search.sources.place(declared->location, 0);
    FormatChoice choice{{.kind = Waste::Kind::WideFormat,
                         .subject = buffer.name,
                         .lines = {{{place.file, place.line}}},
                         .format = std::string(present.name),
                         .bytes = buffer.bytes(search.counter.frame().screen) / present.bytes},
                        0,
                        &present,
                        format_with(channels, kind)};
    choice.traffic = traffic_of(search, id, choice.waste.passes);
    const auto offer = [&](const TextureFormat* format) {
        if (format != nullptr) choice.lossy.push_back(format);
    };
    if (kind == "32F") offer(format_with(channels, "16F"));
    if (kind.ends_with('F') && channels == 3) offer(&texture_format("R11F_G11F_B10F"));
    if (kind == "16" && channels == 3) offer(&texture_format("RGB10_A2"));
    if (kind == "16" || kind == "16_SNORM")
        offer(format_with(channels, kind == "16" ? "8" : "8_SNORM"));
    return choice;
}

}  // namespace

void find_wide_formats(WasteSearch& search, Meter& meter) {
    std::vector<FormatChoice> choices;
    for (const TextureId id : used_buffers(search.programs.plan())) {
        if (auto choice = id.is_color() ? choices_for(search, id) : std::nullopt)
            choices.push_back(std::move(*choice));
    }

    // Values keep their precision at any size, so a small picture will do.
    const ivec2 full = meter.shot.request.size;
    const ivec2 size = heat_cells(full);
    std::optional<Image> usual;
    const auto changes_picture = [&](const std::string& buffer, const TextureFormat* format) {
        if (!usual) usual = meter.draw(size, {});
        Narrowing narrowing(buffer, format);
        return PictureChange(*usual, meter.draw(size, {&narrowing})).is_changed();
    };
    for (FormatChoice& choice : choices) {
        Waste& waste = choice.waste;
        const int bytes = padded_bytes(*choice.present);
        const auto saving = [&](const TextureFormat* format) {
            return choice.traffic * (bytes - padded_bytes(*format)) / bytes;
        };
        const TextureFormat* best = choice.exact != nullptr ? choice.exact : choice.present;
        const TextureFormat* exact = best;
        if (!choice.lossy.empty() &&
            saving(choice.lossy.back()) >= least_waste * search.profile.milliseconds) {
            for (const TextureFormat* format : choice.lossy) {
                if (saving(format) <= saving(best)) continue;
                if (changes_picture(waste.subject, format)) break;
                best = format;
            }
        }
        // A scene that does not show the buffer at all proves nothing.
        if (best != exact && !changes_picture(waste.subject, nullptr)) best = exact;
        waste.milliseconds = saving(best);
        waste.narrower = best->name;
        waste.drops_only_unread_channels = best == exact;
        waste.bytes *= bytes - padded_bytes(*best);
        if (waste.milliseconds > 0) search.found.push_back(std::move(waste));
    }
}

}  // namespace shaderpack
