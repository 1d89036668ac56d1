//! Brings assignments and hand-ins of version 1 up to version 2. Nothing else knows of version 1.

use serde_json::{Value, json};

/// An option's number becomes its id, so that a hand-in finds it without knowing the assignment.
pub fn assignment(document: &mut Value) {
    document["revision"] = json!(0);
    let questions = document["questions"].as_array_mut().into_iter().flatten();
    for question in questions.filter(|question| question["type"] == "choice") {
        for (index, option) in question["options"].as_array_mut().into_iter().flatten().enumerate() {
            *option = json!({ "id": index.to_string(), "text": option.take() });
        }
        as_id(&mut question["right"]);
    }
}

/// The numbers were always those of the name, which is `pupil`.
pub fn hand_in(document: &mut Value, pupil: &str) {
    document["assignment"]["revision"] = json!(0);
    for answer in document["answers"].as_object_mut().into_iter().flat_map(|all| all.values_mut()) {
        answer["numbers"] = json!(pupil);
        as_id(&mut answer["value"]);
        answer["attempts"].as_array_mut().into_iter().flatten().for_each(as_id);
    }
}

fn as_id(option: &mut Value) {
    if let Some(index) = option.as_u64() {
        *option = json!(index.to_string());
    }
}
