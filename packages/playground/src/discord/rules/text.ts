import { z } from 'zod';

// biome-ignore lint/complexity/useRegexLiterals: the compiler's target does not allow the v flag in a literal
const EMOJI = new RegExp('^\\p{RGI_Emoji}$', 'v');

/** Discord does not say what it counts as a character, so this counts the most there can be: UTF-16 units. */
export function text(min: number, max: number): z.ZodString {
  return z
    .string()
    .refine((value) => value.length >= min && value.length <= max, `Must be between ${min} and ${max} in length.`)
    .refine((value) => value.isWellFormed(), 'Must not contain half of a surrogate pair.');
}

/** Text of which Discord wants more than white space. */
export function filled(max: number): z.ZodString {
  return text(1, max).refine((value) => value.trim() !== '', 'This field is required.');
}

export function isEmoji(value: string): boolean {
  return EMOJI.test(value) || EMOJI.test(`${value}\uFE0F`);
}

export function areDistinct(values: unknown[]): boolean {
  return new Set(values).size === values.length;
}

export const snowflake = z.string().regex(/^\d{1,20}$/, 'Must be a snowflake.');
export const webUrl = text(1, 2048).regex(/^https?:\/\/\S+$/, 'Scheme must be http or https.');
export const mediaUrl = text(1, 2048).regex(/^(https?|attachment):\/\/\S+$/, 'Not a well formed URL.');
