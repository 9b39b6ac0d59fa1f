// The forms for mishaps. scorekeeper/web/forms/mishap.py has their twins.

/** A text box or, with options, a choice. */
type Field = {
  name: string;
  label: string;
  note?: string;
  /** Each value with its label. */
  options?: [value: string | number, label: string][];
  chosen?: string | number;
  asRadios?: boolean;
  isNumeric?: boolean;
  /** Turns an answer that isn't empty into its value, or refuses. Without it, the text is the value. */
  read?: (text: string) => unknown;
};
/** The values by their fields' names. An empty answer is null. */
type Answers = Record<string, any>;
/** A form that asks some questions and makes one mishap of the answers. */
type Questionnaire = {
  title: string;
  intro?: string;
  button?: string;
  fields: Field[];
  mishap: (answers: Answers, required: (name: string) => any, sheet: Sheet) => PhoneMishap;
};
type MishapForm = {
  title: string;
  /** The page with what was sent filled in. */
  page: (sent: URLSearchParams) => { template: string; values: object };
  /** The entries that were asked for, which are none if nothing was changed. It may refuse. */
  move: (sheet: Sheet, sent: URLSearchParams) => PhoneMishap[];
};
