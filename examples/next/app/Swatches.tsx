interface SwatchesProps<Name extends string> {
  label: string;
  options: Record<Name, { color: string }>;
  value: Name;
  onChange(value: NoInfer<Name>): void;
}

export function Swatches<Name extends string>({ label, options, value, onChange }: SwatchesProps<Name>) {
  return (
    <fieldset>
      <legend>
        {label}: <b>{value}</b>
      </legend>
      {(Object.keys(options) as Name[]).map((name) => (
        <input key={name} type="radio" name={label} aria-label={name} checked={name === value} onChange={() => onChange(name)} style={{ background: options[name].color }} />
      ))}
    </fieldset>
  );
}
