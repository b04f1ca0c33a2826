#include "plot.hpp"

#include <algorithm>
#include <cmath>
#include <iomanip>
#include <locale>
#include <sstream>

namespace bake {
namespace {

using namespace surefoot;

// In pixels.
constexpr double left = 130.0;
constexpr double width = 880.0;
constexpr double row_height = 64.0;
constexpr double title_height = 34.0;
constexpr double axis_height = 26.0;
constexpr double legend_height = 30.0;

/// Names from a file stay plain text. They are UTF-8, less what XML forbids.
std::string escaped(std::string_view name) {
    std::string text;
    for (std::size_t i = 0; i < name.size(); ++i) {
        const std::string_view three = name.substr(i, 3);
        if (three == "\xEF\xBF\xBE" || three == "\xEF\xBF\xBF") {
            text += '?';
            i += 2;
        } else if (std::string_view("<>&\"'").find(name[i]) != std::string_view::npos) {
            text += "&#" + std::to_string(name[i]) + ';';
        } else {
            text += static_cast<unsigned char>(name[i]) < ' ' ? '?' : name[i];
        }
    }
    return text;
}

/// 1, 2 or 5 times a power of ten, for about ten ticks.
double tick_spacing(double duration) {
    const double power = std::pow(10.0, std::floor(std::log10(duration / 10.0)));
    const double wanted = duration / 10.0 / power;
    return power * (wanted <= 1.0 ? 1.0 : (wanted <= 2.0 ? 2.0 : (wanted <= 5.0 ? 5.0 : 10.0)));
}

class ChartWriter {
public:
    ChartWriter(std::ostream& svg, const Chart& chart)
        : svg_(svg), chart_(chart), duration_(std::max(chart.steps.duration, 1e-3)) {
        for (const std::vector<float>& heights : chart.heights.feet) {
            const auto [low, high] = std::minmax_element(heights.begin(), heights.end());
            low_ = std::min(low_, static_cast<double>(*low));
            high_ = std::max(high_, static_cast<double>(*high));
        }
        high_ = std::max(high_, low_ + 0.02);  // or a still foot's jitter would fill the row
    }

    /// Returns where the next chart starts.
    double write(double top) {
        svg_ << "<text class='title' x='10' y='" << top + 22.0 << "'>" << escaped(chart_.title)
             << (chart_.steps.loop ? " (loop)" : "") << "</text>\n";
        top += title_height;
        for (std::size_t foot = 0; foot < chart_.feet.size(); ++foot) {
            write_row(foot, top);
            top += row_height;
        }
        const double spacing = tick_spacing(duration_);
        for (int i = 0; i * spacing <= duration_; ++i) {
            svg_ << "<text class='note' text-anchor='middle' x='" << x_of(i * spacing) << "' y='"
                 << top + 12.0 << "'>" << i * spacing << " s</text>\n";
        }
        return top + axis_height;
    }

private:
    [[nodiscard]] double x_of(double time) const { return left + width * time / duration_; }

    void write_row(std::size_t foot, double top) {
        const double bottom = top + row_height - 6.0;
        svg_ << "<text x='10' y='" << top + 24.0 << "'>" << escaped(chart_.feet[foot].name)
             << "</text><text class='note' x='10' y='" << top + 40.0 << "'>" << low_ << " to "
             << high_ << " m</text>\n";
        write_box("row", {0.0, duration_}, top, bottom);
        for (const ContactSpan& span : chart_.steps.contacts[foot]) {
            write_box("contact", span, top, bottom);
        }
        const std::vector<float>& heights = chart_.heights.feet[foot];
        svg_ << "<polyline points='";
        for (std::size_t i = 0; i < heights.size(); i += 1 + heights.size() / 8000) {
            const double share = (static_cast<double>(heights[i]) - low_) / (high_ - low_);
            svg_ << x_of(chart_.heights.start + static_cast<double>(i) / chart_.heights.rate) << ','
                 << bottom - 4.0 - share * (row_height - 14.0) << ' ';
        }
        svg_ << "'/>\n";
        for (const StepEvent& event : chart_.steps.events) {
            if (event.foot == foot && event.kind != StepKind::lift) {
                svg_ << "<path class='" << (event.kind == StepKind::land ? "land" : "plant")
                     << "' d='M" << x_of(event.time) << ',' << top << 'V' << bottom << "'/>\n";
            }
        }
    }

    void write_box(const char* style, const ContactSpan& span, double top, double bottom) {
        svg_ << "<rect class='" << style << "' x='" << x_of(span.start) << "' y='" << top
             << "' width='" << x_of(span.end) - x_of(span.start) << "' height='" << bottom - top
             << "'/>\n";
    }

    std::ostream& svg_;
    const Chart& chart_;
    double duration_;
    double low_ = HUGE_VAL;
    double high_ = -HUGE_VAL;
};

}  // namespace

std::string plot(const std::vector<Chart>& charts) {
    std::ostringstream body;
    body.imbue(std::locale::classic());
    body << std::fixed << std::setprecision(2);
    double bottom = legend_height;
    for (const Chart& chart : charts) {
        bottom = ChartWriter(body, chart).write(bottom);
    }
    return "<?xml version='1.0' encoding='UTF-8'?>\n"
           "<svg xmlns='http://www.w3.org/2000/svg' width='1040' height='" +
           std::to_string(std::lround(bottom)) + R"(' font-family='sans-serif' font-size='13'>
<style>
.title { font-size: 15px; font-weight: bold } .note { font-size: 11px; fill: #666 }
.row { fill: #f4f4f2 } .contact { fill: #bfe3c0 }
.plant { stroke: #1b7a2b; stroke-width: 2 } .land { stroke: #d1500b; stroke-width: 4 }
polyline { fill: none; stroke: #223; stroke-width: 1.3 }
</style>
<rect width='100%' height='100%' fill='white'/>
<path d='M130,16h22' stroke='#223'/><text x='158' y='20'>height of the sole</text>
<rect x='300' y='8' width='22' height='16' fill='#bfe3c0'/><text x='328' y='20'>on the ground</text>
<path d='M450,8v16' stroke='#1b7a2b' stroke-width='2'/><text x='458' y='20'>plant</text>
<path d='M520,8v16' stroke='#d1500b' stroke-width='4'/><text x='528' y='20'>landing</text>
)" + body.str() +
           "</svg>\n";
}

}  // namespace bake
