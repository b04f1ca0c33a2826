#pragma once
// Dear ImGui widgets for any settings, made from their field descriptions.

#include <surefoot/core/field_access.hpp>

#include <imgui.h>
#include <imgui_stdlib.h>

#include <algorithm>

namespace playground {

class FieldEditor final : public surefoot::FieldVisitor {
public:
    /// `names` shows ids as text, and learns the names that are typed.
    explicit FieldEditor(surefoot::Names& names) : names_(names) {}

    bool changed = false;

private:
    using Field = surefoot::Field;

    void visit(const Field& field, const surefoot::FieldRef& value) override {
        const std::string label = std::string(field.name) +
                                  (field.unit.empty() ? "" : " (" + std::string(field.unit) + ")");
        changed |=
            std::visit([&](const auto& typed) { return edit(label.c_str(), field, typed); }, value);
    }

    template <class Number>
    static bool drag(const char* label, const Field& field, ImGuiDataType type, Number* numbers,
                     int count) {
        const auto low = static_cast<Number>(std::max(field.range.low, -1e9));
        const auto high = static_cast<Number>(std::min(field.range.high, 1e9));
        const bool whole = std::is_integral_v<Number>;
        const float speed =
            std::max(0.01F * std::abs(static_cast<float>(*numbers)), whole ? 0.1F : 0.002F);
        return ImGui::DragScalarN(label, type, numbers, count, speed, &low, &high,
                                  whole ? "%d" : "%.4g");
    }

    static bool edit(const char* label, const Field& /*field*/, bool* flag) {
        return ImGui::Checkbox(label, flag);
    }
    static bool edit(const char* label, const Field& field, int* number) {
        return drag(label, field, ImGuiDataType_S32, number, 1);
    }
    static bool edit(const char* label, const Field& field, float* number) {
        return drag(label, field, ImGuiDataType_Float, number, 1);
    }
    static bool edit(const char* label, const Field& field, double* number) {
        return drag(label, field, ImGuiDataType_Double, number, 1);
    }

    template <glm::length_t Length, class Number>
    static bool edit(const char* label, const Field& field, glm::vec<Length, Number>* vector) {
        const bool is_float = std::is_same_v<Number, float>;
        return drag(label, field, is_float ? ImGuiDataType_Float : ImGuiDataType_Double, &vector->x,
                    Length);
    }

    static bool edit(const char* label, const Field& /*field*/, std::string* text) {
        return ImGui::InputText(label, text);
    }

    static bool edit(const char* label, const Field& /*field*/, surefoot::LayerMask* mask) {
        return ImGui::InputScalar(label, ImGuiDataType_U32, &mask->bits, nullptr, nullptr, "%08X",
                                  ImGuiInputTextFlags_CharsHexadecimal);
    }

    bool edit(const char* label, const Field& /*field*/, const surefoot::IdRef& id) {
        std::string name = names_.text_of(*id.hash);
        if (!ImGui::InputText(label, &name) || !names_.add(name)) {
            return false;
        }
        *id.hash = surefoot::SurfaceId{name}.hash;  // every kind of id is hashed alike
        return true;
    }

    static bool edit(const char* label, const Field& /*field*/, const surefoot::EnumRef& choice) {
        std::string items;
        for (const std::string_view name : choice.names) {
            items.append(name).push_back('\0');
        }
        int index = *choice.value;
        const bool picked = ImGui::Combo(label, &index, items.c_str());
        *choice.value = static_cast<unsigned char>(index);
        return picked;
    }

    bool edit(const char* label, const Field& /*field*/, const surefoot::GroupRef& group) {
        if (ImGui::TreeNode(label, "%s %s", label, std::exchange(key_, {}).c_str())) {
            group.describe(*this, group.object);
            ImGui::TreePop();
        }
        return false;
    }

    bool edit(const char* label, const Field& field, const surefoot::ListRef& list) {
        const std::size_t size = list.size(list.list);
        if (!ImGui::TreeNode(label, "%s [%zu]", label, size)) {
            return false;
        }
        for (std::size_t i = 0; i < size; ++i) {
            if (field.style != surefoot::ListStyle::numbered) {
                key_ = names_.text_of(*surefoot::key_of(list, i).hash);
            }
            const std::string number = std::to_string(i);
            list.visit_item(*this, {number, "", field.range}, list.list, i);
        }
        std::size_t wanted = size;
        wanted += ImGui::SmallButton("add") && size < list.capacity ? 1U : 0U;
        ImGui::SameLine();
        wanted -= ImGui::SmallButton("remove last") && size > 0 ? 1U : 0U;
        list.resize(list.list, wanted);
        ImGui::TreePop();
        return wanted != size;
    }

    surefoot::Names& names_;
    /// The name of the list item that comes next.
    std::string key_;
};

/// True when a field was changed.
template <surefoot::Described Settings>
bool edit_fields(Settings& settings, surefoot::Names& names) {
    FieldEditor editor(names);
    describe(editor, settings);
    return editor.changed;
}

}  // namespace playground
