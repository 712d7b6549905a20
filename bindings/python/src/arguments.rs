//! From a function's keyword arguments to the library's options. They have the names of the program's flags.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::sync::LazyLock;
use std::time::Duration;

use clap::ValueEnum;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use sudoku_sat::commands::Options;
use sudoku_sat::{EncodeOptions, Layout, Rating, ReadOptions, Seed, SimplifyLevel, SpareCores};

/// One that is missing counts as `None`.
#[derive(FromPyObject)]
pub struct Arguments<'py>(Bound<'py, PyDict>);

#[derive(FromPyObject)]
enum OneOr<T, Several> {
    One(T),
    Several(Several),
}

pub fn invalid(name: &str, why: impl Display) -> PyErr {
    PyValueError::new_err(format!("{name}: {why}"))
}

pub fn choice<T: ValueEnum>(name: &str, text: &str) -> PyResult<T> {
    T::from_str(text, true).map_err(|_| {
        let values = T::value_variants().iter().filter_map(T::to_possible_value);
        let names = Vec::from_iter(values.map(|value| value.get_name().to_owned()));
        invalid(name, format_args!("found {text:?}: expected one of {}", names.join(", ")))
    })
}

pub fn rating(name: &str, number: f64) -> PyResult<Rating> {
    Rating::new(number).ok_or_else(|| invalid(name, "expected a rating such as 2.3"))
}

impl<'py> Arguments<'py> {
    pub fn get<T: FromPyObjectOwned<'py>>(&self, name: &str) -> PyResult<Option<T>> {
        let value = self.0.get_item(name)?.filter(|value| !value.is_none());
        let unfit = |value| PyTypeError::new_err(format!("{name} cannot be {value:?}"));
        value.as_ref().map(|value| value.extract().map_err(|_| unfit(value))).transpose()
    }

    pub fn flag(&self, name: &str) -> PyResult<bool> {
        Ok(self.get(name)?.unwrap_or_default())
    }

    pub fn choice<T: ValueEnum>(&self, name: &str) -> PyResult<Option<T>> {
        self.get::<String>(name)?.map(|text| choice(name, &text)).transpose()
    }

    pub fn parsed<T: FromStr<Err: Display>>(&self, name: &str) -> PyResult<Option<T>> {
        let parse = |text: String| text.parse().map_err(|why| invalid(name, why));
        self.get(name)?.map(parse).transpose()
    }

    /// One number, or a pair with the lowest and the highest.
    pub fn range<T>(&self, name: &str) -> PyResult<Option<RangeInclusive<T>>>
    where
        T: Copy + PartialOrd + for<'a> FromPyObject<'a, 'py>,
    {
        Ok(match self.get::<OneOr<T, [T; 2]>>(name)? {
            Some(OneOr::One(only)) => Some(only..=only),
            Some(OneOr::Several([low, high])) if low <= high => Some(low..=high),
            Some(_) => return Err(invalid(name, "expected a pair from low to high")),
            None => None,
        })
    }

    pub fn seed(&self) -> PyResult<Seed> {
        Ok(Seed::new(self.get("seed")?.unwrap_or_else(rand::random)))
    }

    pub fn threads(&self) -> PyResult<usize> {
        // The system reads several files to tell.
        static CORES: LazyLock<usize> =
            LazyLock::new(|| std::thread::available_parallelism().map_or(1, Into::into));
        Ok(self.get("jobs")?.unwrap_or(*CORES).clamp(1, 1024))
    }

    pub fn reading(&self) -> PyResult<ReadOptions> {
        let mut options = ReadOptions::default();
        if self.0.is_empty() {
            return Ok(options);
        }
        options.format = self.choice("input_format")?.unwrap_or_default();
        options.boxes = self.parsed("box")?.or(self.choice("layout")?.map(Layout::shape));
        options.alphabet = self.parsed("alphabet")?;
        options.puzzle_field = self.get("puzzle_column")?;
        options.answer_field = self.get("solution_column")?;
        options.typed_rules = match self.get("rule")? {
            Some(OneOr::One(rule)) => vec![rule],
            Some(OneOr::Several(rules)) => rules,
            None => Vec::new(),
        };
        Ok(options)
    }

    /// `None` if no option of the encoding is given.
    pub fn encoding(&self) -> PyResult<Option<EncodeOptions>> {
        let (encoding, amo) = (self.choice("encoding")?, self.choice("amo")?);
        let simplify = match self.flag("simplify") {
            Ok(is_on) => is_on.then_some(SimplifyLevel::Full),
            Err(_) => self.choice("simplify")?,
        };
        let mut options = EncodeOptions::default();
        (options.encoding, options.amo) = (encoding.unwrap_or_default(), amo.unwrap_or_default());
        options.simplify = simplify;
        Ok((encoding.is_some() || amo.is_some() || simplify.is_some()).then_some(options))
    }

    /// With only a time limit.
    pub fn limited(&self, as_read: bool) -> PyResult<Options<'static>> {
        let mut options = Options::default();
        options.as_read = as_read;
        options.solving.timeout = match self.get::<f64>("timeout")? {
            Some(seconds) if seconds > 0.0 => Duration::try_from_secs_f64(seconds).ok(),
            Some(_) => return Err(invalid("timeout", "expected a number of seconds above 0")),
            None => None,
        };
        Ok(options)
    }

    pub fn solving(&self, as_read: bool) -> PyResult<Options<'static>> {
        let mut options = self.limited(as_read)?;
        let solving = &mut options.solving;
        solving.first = self.flag("first")?;
        solving.engine = self.choice("engine")?.unwrap_or_default();
        solving.solver = self.parsed("solver")?.unwrap_or_default();
        solving.cross_check = self.choice("cross_check")?.unwrap_or_default();
        solving.encoding = self.encoding()?;
        if let spare @ 1.. = self.threads()? - 1 {
            solving.spare_cores = SpareCores::new(spare);
        }
        Ok(options)
    }
}
