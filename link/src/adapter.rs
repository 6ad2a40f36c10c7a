//! A function with the signature that the user's module calls, made of a scalar routine.

use crate::cpu;
use crate::inspect::floats;
use crate::remainders::ShortPath;
use crate::routines::Routine;
use devmath::Type;
use devmath_compiler::{Target, abi, published};
use inkwell::types::{BasicTypeEnum, FunctionType};

/// A vector with more lanes calls its routine for each, since that many copies compile slowly.
const INLINED_LANES: u32 = 64;

/// A parameter's or result's type.
#[derive(Clone, PartialEq)]
pub struct Shape {
    whole: String,
    pub element: String,
    /// `None` for a scalar.
    pub lanes: Option<u32>,
}

impl Shape {
    fn of(ty: BasicTypeEnum) -> Shape {
        let whole = ty.print_to_string().to_string();
        match ty {
            BasicTypeEnum::VectorType(vector) => {
                let element = vector.get_element_type().print_to_string().to_string();
                Shape { whole, element, lanes: Some(vector.get_size()) }
            }
            _ => Shape { element: whole.clone(), whole, lanes: None },
        }
    }

    /// `None` if one of them is no value.
    pub fn of_parameters(ty: FunctionType) -> Option<Vec<Shape>> {
        ty.get_param_types().into_iter().map(|ty| ty.try_into().ok().map(Shape::of)).collect()
    }

    pub fn is_pointer(&self) -> bool {
        self.whole.starts_with("ptr")
    }

    fn holds(&self, ty: Type) -> bool {
        let is_mask = ty == Type::Bool && ["i1", "i16", "i64"].contains(&self.element.as_str());
        self.element == abi::llvm_type(ty) || is_mask || (ty == Type::Bf16 && self.element == "i16")
    }
}

#[derive(Clone)]
pub struct Adapter {
    pub routine: &'static Routine,
    /// One for each lane, in place of the call of `routine`.
    pub short_paths: Vec<ShortPath>,
    lanes: Option<u32>,
    arguments: Vec<Shape>,
    /// The first results are returned, two of them as a structure.
    returned: Vec<Shape>,
    /// The pointers that the others are stored through.
    stored: Vec<Shape>,
    return_type: String,
}

impl Adapter {
    /// For the first of `routines` that `ty` is a way to call. A signature does not tell `bf16`
    /// from an integer, so the type of floats must be spelled in it.
    pub fn choose(
        routines: impl IntoIterator<Item = &'static Routine>,
        ty: FunctionType,
    ) -> Option<Adapter> {
        let floats = floats(ty);
        (routines.into_iter().filter(|routine| floats.contains(&Some(routine.signature.ty))))
            .find_map(|routine| Adapter::new(routine, ty))
    }

    /// `None` unless `ty` is a way to call `routine`, on scalars or lane by lane.
    pub fn new(routine: &'static Routine, ty: FunctionType) -> Option<Adapter> {
        let signature = routine.signature;
        let mut arguments = Shape::of_parameters(ty)?;
        let stored = arguments.split_off(signature.arguments.len().min(arguments.len()));
        let returned: Vec<Shape> = match ty.get_return_type() {
            Some(BasicTypeEnum::StructType(pair))
                if pair.get_name().is_none() && pair.count_fields() == 2 =>
            {
                pair.get_field_types_iter().map(Shape::of).collect()
            }
            other => other.into_iter().map(Shape::of).collect(),
        };
        let lanes = arguments.first()?.lanes;
        let fits = !ty.is_var_arg()
            && arguments.len() == signature.arguments.len()
            && returned.len() + stored.len() == signature.results.len()
            // OpenCL lets a later argument be one scalar for all the lanes.
            && arguments.iter().all(|shape| shape.lanes.is_none() || shape.lanes == lanes)
            && arguments.iter().zip(signature.arguments).all(|(shape, &ty)| shape.holds(ty))
            && returned.iter().all(|shape| shape.lanes == lanes)
            && returned.iter().zip(signature.results).all(|(shape, &ty)| shape.holds(ty))
            && stored.iter().all(Shape::is_pointer);
        let return_type = ty.get_return_type().map_or("void".to_owned(), |ty| Shape::of(ty).whole);
        let short_paths = Vec::new();
        fits.then_some(Adapter {
            routine,
            short_paths,
            lanes,
            arguments,
            returned,
            stored,
            return_type,
        })
    }

    pub fn lanes(&self) -> u32 {
        self.lanes.unwrap_or(1)
    }

    /// Whether it touches no memory.
    pub fn is_pure(&self) -> bool {
        self.stored.is_empty()
    }

    /// The same for all adapters that do the same.
    pub fn name(&self) -> String {
        let parameters =
            self.arguments.iter().chain(&self.stored).map(|shape| shape.whole.as_str());
        let (symbol, parameters) = (&self.routine.symbol, parameters.collect::<Vec<_>>().join(" "));
        let name =
            format!("{symbol} as {} of {parameters} {:?}", self.return_type, self.short_paths);
        name.replace(|next: char| !next.is_ascii_alphanumeric(), "_")
    }

    pub fn definition(&self, target: Target) -> String {
        let parameters: Vec<String> = (self.arguments.iter().chain(&self.stored).enumerate())
            .map(|(index, shape)| format!("{} %parameter{index}", shape.whole))
            .collect();
        let slot = match target {
            _ if self.routine.signature.results.len() == 1 => "",
            Target::Amdgcn => {
                "%private = alloca i64, addrspace(5)
                 %slot = addrspacecast ptr addrspace(5) %private to ptr"
            }
            _ => "%slot = alloca i64",
        };
        let mut results = vec!["poison".to_owned(); self.returned.len()];
        let lanes = 0..self.lanes();
        let body: String = lanes.map(|lane| self.lane(target, lane, &mut results)).collect();
        let ty = &self.return_type;
        let end = match (&self.returned[..], &results[..]) {
            ([first, second], [one, other]) => format!(
                "%half = insertvalue {ty} poison, {} {one}, 0
                 %pair = insertvalue {ty} %half, {} {other}, 1
                 ret {ty} %pair",
                first.whole, second.whole
            ),
            _ => format!("ret {ty} {}", results.concat()),
        };
        let (name, parameters) = (self.name(), parameters.join(", "));
        let [enter, leave] = if self.sets_mode(target) { cpu::IN_DEFAULT_MODE } else { [""; 2] };
        format!(
            "define {ty} @\"{name}\"({parameters}) alwaysinline nounwind {{\n{slot}\n{enter}{body}{leave}{end}\n}}\n"
        )
    }

    /// Whether it must set a thread's floating-point mode. The integer functions use no floats.
    fn sets_mode(&self, target: Target) -> bool {
        target.is_cpu() && self.routine.signature.ty.is_float()
    }

    /// Computes one lane, and updates the names of the `results` that are returned.
    fn lane(&self, target: Target, lane: u32, results: &mut [String]) -> String {
        let signature = published::signature(&self.routine.signature, target);
        let (mut text, mut operands) = (String::new(), Vec::new());
        let held = |ty: &str, value: String| match self.sets_mode(target) {
            true => cpu::hold(target, ty, &value),
            false => (String::new(), value),
        };
        for (index, (shape, &ty)) in self.arguments.iter().zip(signature.arguments).enumerate() {
            let (Shape { whole, element, .. }, ty) = (shape, abi::llvm_type(ty));
            let name = format!("%argument{index}.{lane}");
            let take = match shape.lanes {
                Some(_) => format!("extractelement {whole} %parameter{index}, i32 {lane}"),
                None => format!("bitcast {whole} %parameter{index} to {whole}"),
            };
            text +=
                &format!("{name}.own = {take}\n{name} = bitcast {element} {name}.own to {ty}\n");
            let (lines, name) = held(&ty, name);
            text += &lines;
            operands.push(format!("{ty} {name}"));
        }

        let (first, symbol) = (format!("%result0.{lane}"), &self.routine.symbol);
        if let Some(path) = self.short_paths.get(lane as usize) {
            text += &path.lines(&first, &operands[0], &abi::llvm_type(signature.results[0]));
        } else {
            operands.extend(signature.results.get(1).map(|_| "ptr %slot".to_owned()));
            let (ty, operands) = (abi::llvm_type(signature.results[0]), operands.join(", "));
            let convention = target.convention();
            let inlining = if self.lanes() > INLINED_LANES { "noinline" } else { "" };
            text += &format!("{first} = call {convention}{ty} @{symbol}({operands}) {inlining}\n");
        }

        for (index, &result) in signature.results.iter().enumerate() {
            let (name, ty) = (format!("%result{index}.{lane}"), abi::llvm_type(result));
            if index == 1 {
                text += &format!("{name} = load {ty}, ptr %slot\n");
            }
            let (lines, name) = held(&ty, name);
            text += &lines;
            let Some(Shape { whole, element, lanes }) = self.returned.get(index) else {
                let position = index - self.returned.len();
                let (pointer, parameter) =
                    (&self.stored[position].whole, self.arguments.len() + position);
                text += &format!(
                    "{name}.at = getelementptr {ty}, {pointer} %parameter{parameter}, i32 {lane}
                     store {ty} {name}, {pointer} {name}.at\n"
                );
                continue;
            };
            text += &match result {
                Type::Bool => {
                    // In OpenCL, a true lane of a vector has every bit set.
                    let truth = if lanes.is_some() { -1 } else { 1 };
                    format!(
                        "{name}.is_true = icmp ne i32 {name}, 0
                         {name}.own = select i1 {name}.is_true, {element} {truth}, {element} 0\n"
                    )
                }
                _ => format!("{name}.own = bitcast {ty} {name} to {element}\n"),
            };
            let earlier = std::mem::replace(&mut results[index], format!("{name}.own"));
            if lanes.is_some() {
                results[index] = format!("{name}.all");
                text += &format!(
                    "{name}.all = insertelement {whole} {earlier}, {element} {name}.own, i32 {lane}\n"
                );
            }
        }
        text
    }
}
